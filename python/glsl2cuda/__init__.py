"""Runs GLSL fragment shaders on arrays and tensors, and translates them to CUDA."""

from ._errors import (
    DeviceError,
    Error,
    MissingMediaError,
    ShaderError,
    ShaderWarning,
    TimedOutError,
    UsageError,
)
from ._native import VERSION
from ._shader import Shader, Texture
from ._translate import Translation, translate

__version__ = VERSION
__all__ = [
    "DeviceError",
    "Error",
    "MissingMediaError",
    "Shader",
    "ShaderError",
    "ShaderWarning",
    "Texture",
    "TimedOutError",
    "Translation",
    "UsageError",
    "translate",
]
