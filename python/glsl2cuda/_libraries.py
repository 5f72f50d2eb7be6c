"""What DLPack leaves to each array library: its current stream and device, and new arrays."""

import ctypes
import functools
import importlib
import importlib.util
from pathlib import Path
from typing import Any

import numpy

from ._errors import UsageError
from ._options import choose

HOST = -1
_DLPACK_GPUS = (2, 13)  # CUDA's device memory and managed memory
_DLPACK_DEFAULT_STREAM, _DLPACK_NO_STREAM = 1, -1


class Library:
    """Any library that speaks DLPack. Pictures for it are NumPy's."""

    queues = False
    """Whether it frees and reads its arrays in the order of `stream()`, so no call need wait."""

    def device_of(self, array: Any) -> int:
        kind, index = array.__dlpack_device__()
        return int(index) if kind in _DLPACK_GPUS else HOST

    def current_device(self) -> int:
        return HOST

    def stream(self, device: int) -> int:
        return 0

    def export(self, array: Any) -> object:
        """A capsule, for work on `stream()`."""
        return self.export_to(array, 0)

    def export_to(self, array: Any, stream: int) -> object:
        """A capsule, whose contents are ready for what is queued on any stream."""
        if self.device_of(array) == HOST:
            return array.__dlpack__()
        return array.__dlpack__(stream=stream or _DLPACK_DEFAULT_STREAM)

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Any:
        return numpy.empty(shape, dtype)


class Torch(Library):
    queues = True

    def __init__(self) -> None:
        self.torch = importlib.import_module("torch")
        self.to_dlpack = importlib.import_module("torch.utils.dlpack").to_dlpack
        self.models: dict[tuple[str, int], Any] = {}
        self.has_cuda = functools.cache(self.torch.cuda.is_available)

    def device_of(self, array: Any) -> int:
        device: int = array.get_device()
        return device

    def current_device(self) -> int:
        return int(self.torch.cuda.current_device()) if self.has_cuda() else HOST

    def stream(self, device: int) -> int:
        # The public call builds a Stream object, which takes as long as a launch.
        stream: int = self.torch._C._cuda_getCurrentRawStream(device)
        return stream

    def export(self, array: Any) -> object:
        if array.requires_grad:
            raise UsageError("a shader has no gradient; give it tensor.detach()")
        return self.to_dlpack(array)

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Any:
        model = self.models.get((dtype, device))
        if model is None:  # torch.empty() takes longer to read its options
            where = "cpu" if device == HOST else f"cuda:{device}"
            model = self.torch.empty(0, dtype=getattr(self.torch, dtype), device=where)
            self.models[dtype, device] = model
        return model.new_empty(shape)


class CuPy(Library):
    queues = True

    def __init__(self) -> None:
        self.cupy = importlib.import_module("cupy")

    def device_of(self, array: Any) -> int:
        return int(array.device.id)

    def current_device(self) -> int:
        return int(self.cupy.cuda.runtime.getDevice())

    def stream(self, device: int) -> int:
        return int(self.cupy.cuda.get_current_stream(device).ptr)

    def export(self, array: Any) -> object:
        return array.__dlpack__(stream=_DLPACK_NO_STREAM)

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Any:
        if device == HOST:
            raise UsageError("CuPy's arrays need the cuda back end")
        with self.cupy.cuda.Device(device):
            return self.cupy.empty(shape, dtype)


class Jax(Library):
    def __init__(self) -> None:
        self.jax = importlib.import_module("jax")

    def current_device(self) -> int:
        return self.device_of(self.jax.numpy.empty(()))

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Any:
        devices = self.jax.local_devices(backend="cpu" if device == HOST else "gpu")
        (place, *_) = (each for each in devices if device in (HOST, each.local_hardware_id))
        return self.jax.numpy.empty(shape, dtype, device=place)


_CLASSES = {"numpy": Library, "torch": Torch, "cupy": CuPy, "jax": Jax}


@functools.cache
def library_named(name: str) -> Library:
    return choose("library", _CLASSES, name)()


class _Owners(dict[type, Library | None]):
    def __missing__(self, kind: type) -> Library | None:
        packages = [base.__module__.split(".")[0].replace("jaxlib", "jax") for base in kind.__mro__]
        name = next((name for name in packages if name in _CLASSES), "numpy")
        foreign = hasattr(kind, "__dlpack__") and not issubclass(kind, numpy.ndarray)
        return self.setdefault(kind, library_named(name) if foreign else None)


OWNERS = _Owners()
"""Each type's library. None where the extension module reads it: numbers and NumPy's arrays."""


def find_lead(arrays: list[Any], chosen: str | None, may_use_cuda: bool) -> tuple[Library, int]:
    """The library whose stream and arrays a call uses, and where they are. A GPU comes first."""
    first = None
    for array in arrays:
        library = OWNERS[type(array)]
        if library and (place := library.device_of(array)) != HOST:
            return library if chosen is None else library_named(chosen), place
        first = first or library
    if chosen is None:
        return first or library_named("numpy"), HOST
    library = library_named(chosen)
    # Asking starts CUDA, which a forked worker cannot do.
    return library, library.current_device() if may_use_cuda else HOST


class Queue:
    """The stream of one call, and whether the call must wait for it."""

    __slots__ = ("stream", "waits", "_owner")

    def __init__(self, lead: Library, place: int, stream: int | None) -> None:
        self._owner = lead if stream is None else None
        self.stream = stream if stream is not None else 0 if place == HOST else lead.stream(place)
        self.waits = False

    def export(self, value: Any) -> object:
        library = OWNERS[type(value)]
        if library is None:
            return value
        if library is self._owner and library.queues:
            return library.export(value)
        # Its library would not know when the GPU has done with it, unless the caller sees to that.
        if library.device_of(value) != HOST and (self._owner or not library.queues):
            self.waits = True
        return library.export_to(value, self.stream)


@functools.cache
def dtype_name(dtype: Any) -> str:
    name = str(dtype).removeprefix("torch.")
    name = numpy.dtype(dtype).name if name == str(dtype) else name
    choose("dtype", dict.fromkeys(["float32", "float16", "uint8"]), name)
    return name


@functools.cache
def load_nvrtc_from_wheels() -> None:
    """NVIDIA's wheels, which PyTorch's depend on, keep it where the system does not look."""
    package = importlib.util.find_spec("nvidia")
    for folder in (package and package.submodule_search_locations) or ():
        for pattern in ("libnvrtc-builtins.so.*", "libnvrtc.so.*"):
            for path in Path(folder).glob(f"*/lib/{pattern}"):
                ctypes.CDLL(str(path))
