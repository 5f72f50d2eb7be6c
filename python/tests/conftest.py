"""Back ends and memories to test on. What this machine lacks is skipped, with the reason."""

import functools
import re
from dataclasses import dataclass
from typing import Any

import numpy
import pytest

import glsl2cuda

# A back end that fails in any other way is present, so that its tests fail.
ABSENCES = "has no cuda|no NVIDIA driver|no CUDA-capable device|update the driver|needs sm_"
ABSENCES += "|no OpenGL 4.5 driver"


@functools.cache
def absence(backend: str) -> str | None:
    try:
        source = "void mainImage(out vec4 c, vec2 p) { c = vec4(0); }"
        assert glsl2cuda.Shader(source=source, backend=backend).backend == backend
    except glsl2cuda.DeviceError as error:
        if re.search(ABSENCES, str(error)):
            return str(error)
        raise
    return None


def need(backend: str) -> None:
    if reason := absence(backend):
        pytest.skip(reason)


@dataclass
class Place:
    """A back end, and the module whose arrays are given to it."""

    backend: str
    arrays: Any

    def shader(self, *source: str, **options: Any) -> glsl2cuda.Shader:
        return glsl2cuda.Shader(source=source, backend=self.backend, **options)

    def put(self, array: Any) -> Any:
        return self.arrays.array(array)

    def get(self, array: Any) -> numpy.ndarray:
        return array if isinstance(array, numpy.ndarray) else array.get()


@pytest.fixture(params=["cpu-numpy", "cuda-numpy", "cuda-cupy"])
def place(request: pytest.FixtureRequest) -> Place:
    backend, module = request.param.split("-")
    need(backend)
    return Place(backend, pytest.importorskip(module))


@pytest.fixture
def gpu() -> None:
    need("cuda")


@pytest.fixture
def gl() -> None:
    need("gl")
