"""Puts the user's sources and options into the form that the extension module takes."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from ._errors import ShaderWarning, UsageError

PathLike: TypeAlias = str | os.PathLike[str]
Defines: TypeAlias = Mapping[str, str | int | float | None]
Stage: TypeAlias = tuple[bytes, bytes]  # a path and a text
_T = TypeVar("_T")

CHANNELS = range(4)
LEVELS = {0: 1, 2: 2}
SHAPES = {None: 0, "2d": 2, "3d": 3, "cube": 4}
FILTERS = {"nearest": 0, "linear": 1, "mipmap": 2}
WRAPS = {"repeat": 0, "clamp": 1, "mirror": 2}


def choose(option: str, choices: Mapping[Any, _T], key: object) -> _T:
    try:
        return choices[key]
    except KeyError:
        known = ", ".join(repr(name) for name in choices if name is not None)
        raise UsageError(f"'{option}' takes {known}, not {key!r}") from None


def absolute(path: PathLike | None) -> bytes | None:
    """The working directory may change before a shader is opened."""
    return None if path is None else os.fsencode(Path(path).absolute())


def by_channel(option: str, values: Mapping[int, _T] | None) -> list[_T | None]:
    for channel in values or ():
        choose(option, dict.fromkeys(CHANNELS), channel)
    return [(values or {}).get(channel) for channel in CHANNELS]


def read_stages(paths: Sequence[PathLike], source: str | Sequence[str] | None) -> tuple[Stage, ...]:
    if bool(paths) == (source is not None):
        raise UsageError("give either a shader's path or its text, as source=")
    if source is None:
        if any("\n" in os.fspath(path) for path in paths):
            raise UsageError("that is no path; give a shader's text as source=")
        return tuple((absolute(path) or b"", Path(path).read_bytes()) for path in paths)
    texts = [source] if isinstance(source, str) else source
    names = ["source"] if len(texts) == 1 else [f"source{i}" for i in range(len(texts))]
    return tuple((f"{name}.glsl".encode(), text.encode()) for name, text in zip(names, texts))


def translator_options(
    include_dirs: Sequence[PathLike],
    defines: Defines | None,
    shapes: Mapping[int, str] | None,
    level: int,
    constants: Defines | None,
    expose: Sequence[str],
    **others: object,
) -> dict[str, Any]:
    if isinstance(include_dirs, str | os.PathLike):
        include_dirs = [include_dirs]
    return dict(
        others,
        include_dirs=tuple(absolute(folder) for folder in include_dirs),
        defines=tuple((name, _spell(value)) for name, value in (defines or {}).items()),
        constants=tuple((name, _spell(value)) for name, value in (constants or {}).items()),
        expose=(expose,) if isinstance(expose, str) else tuple(expose),
        shapes=tuple(choose("shapes", SHAPES, shape) for shape in by_channel("shapes", shapes)),
        level=choose("level", LEVELS, level),
    )


def _spell(value: str | int | float | None) -> str | None:
    return None if value is None else str(int(value) if isinstance(value, bool) else value)


def warn(messages: str) -> None:
    if messages:
        warnings.warn(messages.rstrip(), ShaderWarning, stacklevel=3)
