"""The exceptions, one for each way in which the C library fails."""


class Error(Exception):
    """The base of this package's exceptions."""


class ShaderError(Error):
    """A shader or a media file is bad, or a size does not fit. The text marks the place."""


class MissingMediaError(ShaderError):
    """A file that the shader names is nowhere to be found, and no texture replaces it."""


class UsageError(Error, ValueError):
    """An argument has the wrong name, shape, type or device. Nothing has run."""


class TimedOutError(Error, TimeoutError):
    """The shader or its compiler did not finish in time."""


class DeviceError(Error, RuntimeError):
    """A GPU or a compiler is missing or has failed."""


class ShaderWarning(UserWarning):
    """The translator's warnings about a shader."""
