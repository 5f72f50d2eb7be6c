"""Shaders in other processes, and the guide's examples."""

import multiprocessing
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shaders import RAMP, ramp

import glsl2cuda

DOCS = Path(__file__).resolve().parents[2] / "docs"
inherited = glsl2cuda.Shader(source=RAMP, backend="cpu")


def render_inherited(time: float) -> numpy.ndarray:
    return inherited.render(4, 3, time)


def render_sent(shader: glsl2cuda.Shader, time: float) -> numpy.ndarray:
    return shader.render(4, 3, time)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_get_a_shader_that_has_rendered(method: str) -> None:
    inherited.render(1, 1)
    with multiprocessing.get_context(method).Pool(1) as pool:
        got = [pool.apply(render_inherited, [1]), pool.apply(render_sent, [inherited, 2])]
    assert_allclose(got, ramp(4, 3, [1, 2]), atol=1e-6)


def test_the_dask_example(tmp_path: Path) -> None:
    distributed = pytest.importorskip("distributed")
    shader = DOCS / "porting/rings.glsl"
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path / "dask",
    ) as cluster:
        script = [sys.executable, DOCS / "python/dataset.py"]
        subprocess.run([*script, shader, tmp_path, "1030", cluster.scheduler_address], check=True)
    chunks = [numpy.load(path) for path in sorted(tmp_path.glob("*.npy"))]
    assert [chunk.shape for chunk in chunks] == [(1024, 64, 64, 3), (6, 64, 64, 3)]
    random = numpy.random.default_rng(1024)
    times, tints = random.uniform(0, 100, 6), random.random((6, 3))
    alone = glsl2cuda.Shader(shader).render(
        64, 64, times[5], uniforms={"tint": tints[5]}, dtype="u1"
    )
    assert_array_equal(chunks[1][5], alone[..., :3])


def test_the_guides_first_example(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(DOCS / "porting")
    names: dict = {}
    exec(re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), re.S)[0], names)
    assert names["picture"].shape == (1080, 1920, 4) and names["batch"].shape == (256, 64, 64, 4)
    assert names["smaller"].shape == (256, 32, 32, 4) and "__global__" in names["cuda_text"]
