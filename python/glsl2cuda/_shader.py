"""A shader that renders into arrays."""

import copy
import json
import os
import time as clock
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from . import _native
from ._errors import UsageError
from ._libraries import HOST, OWNERS, Jax, Queue, dtype_name, find_lead, load_nvrtc_from_wheels
from ._options import (
    FILTERS,
    WRAPS,
    Defines,
    PathLike,
    absolute,
    by_channel,
    choose,
    read_stages,
    translator_options,
    warn,
)

_PREVIEW_SIZE = (640, 360)


@dataclass(frozen=True, eq=False)
class Texture:
    """An array, and how a shader samples it. A bare array is linear and clamped."""

    texels: Any
    filter: Literal["nearest", "linear", "mipmap"] = "linear"
    wrap: Literal["clamp", "repeat", "mirror"] = "clamp"
    planar: bool | None = None
    """Whether its components come before its rows. By default, as for the pictures."""


class Shader:
    """A GLSL shader or a ShaderToy export, or a chain in which each is the next one's iChannel0.

    It is checked at once, and compiled when it first renders. It can be pickled, and any thread
    may use it.

    Args:
        paths: The files. Their text is read now, and is part of a pickle.
        source: The text, or a chain of texts, in their place.
        backend: "auto" is cuda where a device works, and otherwise cpu.
        device: Which GPU. By default, that of each call's arrays or library.
        media: A folder in which to look for the files that the shader names.
        files: Pictures, cubemaps, volumes, videos or music, for iChannel0 to iChannel3.
        shapes: Makes iChannel0 to iChannel3 of a plain GLSL file cube or 3D samplers.
        output: Which of several `out` variables is the picture.
        timeout: The seconds that a pass may take. By default, some part must finish every 30.
        level: 2 is the fast kernel, and 0 the author's code as it stands.
        include_dirs: Where #include looks.
        defines: Macros. None undefines one.
        constants: Other values for the shader's own #defines and constants.
        expose: Those that are to be uniforms, with their values as defaults.
        dialect: Such as "shadertoy" or "isf". By default, it is told from the text.
        std: Such as "300es" or "450". Likewise.
        shader_index: Which shader of an export that holds several, from 0.
        exact_math: IEEE division, and CUDA's precise functions.
        pedantic: Refuse what the declared version of GLSL does not allow.

    Raises:
        ShaderError: With the line, and a caret under the place.
    """

    def __init__(
        self,
        *paths: PathLike,
        source: str | Sequence[str] | None = None,
        backend: Literal["auto", "cuda", "cpu", "gl"] = "auto",
        device: int | None = None,
        media: PathLike | None = None,
        files: Mapping[int, PathLike] | None = None,
        shapes: Mapping[int, Literal["2d", "3d", "cube"]] | None = None,
        output: str | None = None,
        timeout: float | None = None,
        level: Literal[0, 2] = 2,
        include_dirs: Sequence[PathLike] = (),
        defines: Defines | None = None,
        constants: Defines | None = None,
        expose: Sequence[str] = (),
        dialect: str | None = None,
        std: str | None = None,
        shader_index: int = 0,
        exact_math: bool = False,
        pedantic: bool = False,
    ) -> None:
        choose("backend", dict.fromkeys(["auto", "cuda", "cpu", "gl"]), backend)
        if device is not None and not (isinstance(device, int) and device >= 0):
            raise UsageError(f"'device' takes a GPU's number, not {device!r}")
        self._stages = read_stages(paths, source)
        self._device = device
        self._may_use_cuda = backend in ("auto", "cuda")
        self._date = clock.time()
        self._options = translator_options(
            include_dirs,
            defines,
            shapes,
            level,
            constants,
            expose,
            backend=backend,
            media=absolute(media),
            files=tuple(absolute(path) for path in by_channel("files", files)),
            output=output,
            timeout=timeout or 0.0,
            dialect=dialect,
            std=std,
            shader_index=shader_index,
            exact_math=exact_math,
            pedantic=pedantic,
        )
        self._renderers: dict[int, _native.Renderer] = {}
        checked = _native.Renderer(self._stages, dict(self._options, check_only=True))
        self._reflection = []
        for stage in range(len(self._stages)):
            reflection, messages = checked.describe(stage)
            self._reflection.append(reflection)
            warn(messages)

    @property
    def uniforms(self) -> dict[str, str]:
        """The GLSL type of each of the author's own uniforms, by name."""
        return {
            uniform["name"]: uniform["type"]
            for stage in self._reflection
            for each in json.loads(stage)["passes"]
            for uniform in each["uniforms"]
            if uniform["role"] == "user"
        }

    @property
    def backend(self) -> str:
        """The back end in use: "cuda", "cpu" or "gl". Asking compiles the shader."""
        return self._renderer(next(iter(self._renderers), self._device or 0)).backend()

    def render(
        self,
        width: int,
        height: int,
        time: Any = 0.0,
        *,
        uniforms: Mapping[str, Any] | None = None,
        channels: Mapping[Any, Any] | None = None,
        frame: int = 0,
        time_delta: float = 1 / 60,
        mouse: Sequence[float] = (0, 0, 0, 0),
        date: float | None = None,
        out: Any = None,
        dtype: Any = "float32",
        components: int = 4,
        planar: bool = False,
        library: Literal["numpy", "torch", "cupy", "jax"] | None = None,
        stream: int | None = None,
    ) -> Any:
        """Renders one frame of a picture, or of a batch of them, top row first.

        A time, a uniform or a texture with one more axis in front makes a batch, in which each
        picture has its own. Arrays may be on the host or on the GPU, with any strides.

        Args:
            time: iTime, in seconds.
            uniforms: Values by name, for this call. Matrices go column by column.
            channels: Arrays or Textures, by a channel's number or a sampler's name. The shape is
                (height, width) or (height, width, 1 to 4), and uint8 runs from 0 to 1.
            frame: iFrame. Buffers hold what the frames before left, and are cleared at 0.
            time_delta: iTimeDelta.
            mouse: iMouse.
            date: iDate, in seconds since 1970. By default, when the Shader was made.
            out: An array to fill, which decides the next two and the library.
            dtype: float32, float16, or uint8, which is clamped and rounded.
            components: How many of red, green, blue and alpha.
            planar: Components come before rows, in the pictures and in the channels.
            library: Whose array to return. By default, that of the arrays given, or NumPy's.
            stream: A cudaStream_t in place of the library's current one. The caller then orders
                all else by it.

        Returns:
            An array of the shape (height, width, components), or (N, ...) for a batch.

        Raises:
            UsageError: For a wrong name, shape, type or device, before anything runs.
        """
        values = list(uniforms.items()) if uniforms else []
        textures = [_unpack(*item, planar) for item in channels.items()] if channels else []
        foreign = [out] if OWNERS[type(out)] else []
        outputs = len(foreign)
        for entry in textures + values:
            if OWNERS[type(entry[1])]:
                foreign.append(entry[1])
        if OWNERS[type(time)]:
            foreign.append(time)
        lead, place = find_lead(foreign, library, self._may_use_cuda)
        device = self._device if self._device is not None else 0 if place == HOST else place
        renderer = self._renderers.get(device) or self._renderer(device)
        if library is not None and place != HOST:
            place = device if renderer.backend() == "cuda" else HOST

        queue = Queue(lead, place, stream)
        if len(foreign) > outputs:
            time = queue.export(time)
            values = [(name, queue.export(value)) for name, value in values]
            textures = [(key, queue.export(texels), *rest) for key, texels, *rest in textures]
        moment = (width, height, frame, time_delta, mouse, self._date if date is None else date)
        request = (moment, time, values, textures, planar)
        if out is None:
            out = lead.empty(renderer.shape(request, components), dtype_name(dtype), place)
        elif isinstance(OWNERS[type(out)], Jax):
            raise UsageError("'out' cannot be one of JAX's arrays, which never change")
        renderer.render(request, queue.export(out), queue.stream, queue.waits)
        return out

    def close(self) -> None:
        """Frees its buffers and kernels now. Rendering opens it again."""
        self._renderers.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return dict(self.__dict__, _renderers={})

    def __repr__(self) -> str:
        return f"<Shader {', '.join(os.fsdecode(path) for path, _ in self._stages)}>"

    def _repr_png_(self) -> bytes:
        with copy.copy(self) as twin:  # whose buffers are its own
            pixels = twin.render(*_PREVIEW_SIZE, dtype="uint8")
        return _native.encode_png(pixels.tobytes(), *_PREVIEW_SIZE)

    def _renderer(self, device: int) -> _native.Renderer:
        if device not in self._renderers:
            if self._may_use_cuda:
                load_nvrtc_from_wheels()
            renderer = _native.Renderer(self._stages, dict(self._options, device=device))
            self._renderers.setdefault(device, renderer)
            _opened.add(self)
        return self._renderers[device]


def _unpack(key: int | str, given: Any, planar: bool) -> tuple[Any, ...]:
    if not isinstance(given, Texture):
        return key, given, planar, FILTERS["linear"], WRAPS["clamp"]
    sampling = choose("filter", FILTERS, given.filter), choose("wrap", WRAPS, given.wrap)
    return key, given.texels, planar if given.planar is None else given.planar, *sampling


_opened: "weakref.WeakSet[Shader]" = weakref.WeakSet()


def _forget_renderers() -> None:
    for shader in _opened:
        shader.close()


os.register_at_fork(after_in_child=_forget_renderers)
