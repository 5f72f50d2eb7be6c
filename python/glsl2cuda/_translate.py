"""GLSL to CUDA text."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._errors import ShaderError
from ._options import Defines, PathLike, read_stages, translator_options, warn


@dataclass(frozen=True)
class Translation:
    """A shader as CUDA."""

    text: str
    reflection: dict[str, Any]
    """Its passes, kernels and uniforms, as `glsl2cuda --reflect` gives them."""


def translate(
    path: PathLike | None = None,
    *,
    source: str | None = None,
    level: Literal[0, 2] = 2,
    standalone: bool = True,
    library: bool = False,
    namespace: str | None = None,
    include_dirs: Sequence[PathLike] = (),
    defines: Defines | None = None,
    constants: Defines | None = None,
    expose: Sequence[str] = (),
    dialect: str | None = None,
    std: str | None = None,
    shader_index: int = 0,
    shapes: Mapping[int, Literal["2d", "3d", "cube"]] | None = None,
    exact_math: bool = False,
    pedantic: bool = False,
) -> Translation:
    """Translates a file, or the text in `source`. Needs no GPU.

    Args:
        level: 0 gives the author's code, to read and edit, and 2 the fast kernel.
        standalone: Paste in what the text needs of glsl_compat.cuh.
        library: Functions only, with no kernel.
        namespace: By default, the file's stem.

    The other options are those of `Shader`.

    Raises:
        ShaderError: With the line, and a caret under the place.
    """
    ((name, text),) = read_stages([] if path is None else [path], source)
    options = translator_options(
        include_dirs,
        defines,
        shapes,
        level,
        constants,
        expose,
        standalone=standalone,
        library=library,
        namespace=namespace,
        dialect=dialect,
        std=std,
        shader_index=shader_index,
        exact_math=exact_math,
        pedantic=pedantic,
    )
    cuda, (reflection, messages) = _native.translate(name, text, options)
    if cuda is None:
        raise ShaderError(messages.rstrip())
    warn(messages)
    return Translation(cuda, json.loads(reflection))
