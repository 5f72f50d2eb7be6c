"""Renders a shader, with all its passes and media, into a PyTorch tensor on PyTorch's stream."""

import ctypes
import os
import sys
from ctypes import byref, c_bool, c_char, c_double, c_float, c_int, c_size_t, c_uint, c_void_p

import torch

RGBA32F = 2
library = ctypes.CDLL("libglsl2cuda-run.so.1")
library.g2c_open.restype = c_void_p
library.g2c_set_uniform.restype = library.g2c_render.restype = c_bool


class Error(ctypes.Structure):
    _fields_ = [("status", c_int), ("text", c_char * 8192)]


class Pixels(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("pitch", ctypes.c_ssize_t), ("format", c_int), ("on_device", c_bool)]


class Frame(ctypes.Structure):
    _fields_ = [
        ("width", c_uint), ("height", c_uint), ("index", c_int),
        ("time", c_double), ("time_delta", c_double), ("mouse", c_float * 4), ("date", c_double),
    ]


def call(name: str, *arguments: object) -> int:
    error = Error()
    result = getattr(library, name)(*arguments, byref(error))
    if not result:
        raise RuntimeError(error.text.decode(errors="replace"))
    return result


class Shader:
    def __init__(self, path: str) -> None:
        self.renderer = c_void_p(call("g2c_open", os.fsencode(path), None))

    def close(self) -> None:
        library.g2c_close(self.renderer)

    def set(self, name: str, *values: float) -> None:
        array = (c_double * len(values))(*values)
        call("g2c_set_uniform", self.renderer, name.encode(), array, c_size_t(len(values)))

    def render(self, width: int, height: int, time: float, index: int = 0) -> torch.Tensor:
        picture = torch.empty((height, width, 4), dtype=torch.float32, device="cuda:0")
        pixels = Pixels(picture[-1].data_ptr(), -16 * width, RGBA32F, True)
        frame = Frame(width, height, index, time, 1 / 60)
        stream = c_void_p(torch.cuda.current_stream().cuda_stream)
        call("g2c_render", self.renderer, byref(frame), byref(pixels), stream)
        return picture


if __name__ == "__main__":
    shader = Shader(sys.argv[1])
    shader.set("tint", 1, 0.5, 0.25)
    print(*(f"{value:.3f}" for value in shader.render(641, 361, 1.5707963)[180, 320].tolist()))
    shader.close()
