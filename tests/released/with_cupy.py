"""Renders a one-pass shader into a CuPy array, with the kernel and its reflection alone."""

import json
import struct
import subprocess
import sys
import tempfile

import cupy
import numpy

FORMATS = {"bool": "?", "int": "i", "uint": "I", "float": "f", "double": "d"}


def by_value(data: bytes) -> numpy.ndarray:
    """CuPy passes a one-element record array as a struct."""
    return numpy.frombuffer(data, dtype=[("bytes", "u1", len(data))])


class Shader:
    def __init__(self, path: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = ["glsl2cuda", "--standalone", "--reflect", f"{folder}/r.json", "--", path]
            cuda = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
            with open(f"{folder}/r.json", encoding="utf-8") as file:
                (self.image,) = json.load(file)["passes"]
        self.kernel = cupy.RawKernel(cuda, self.image["kernel"], options=("--std=c++17",))

    def uniforms(self, values: dict[str, list[float]]) -> bytes:
        data = bytearray(self.image["uniforms_size"])
        for uniform in self.image["uniforms"]:
            numbers = values.get(uniform["name"], uniform.get("default", []))
            layout = f"{len(numbers)}{FORMATS[uniform['scalar']]}"
            struct.pack_into(layout, data, uniform["offset"], *numbers)
        return bytes(data)

    def render(self, width: int, height: int, **values: list[float]) -> cupy.ndarray:
        picture = cupy.zeros((height, width, 4), cupy.float32)
        # glsl::target: the bottom row's address, the step to the row above, the region, RGBA32F.
        bottom, step = picture[-1].data.ptr, -picture.strides[0]
        target = struct.pack("PqqQ6iP", bottom, step, 0, 0, 0, 0, width, height, 0, 0, 0)
        uniforms = self.uniforms({"iResolution": [width, height, 1], **values})
        # A block of 8 x 16 x 2 threads shades 16 x 16 pixels.
        grid = ((width + 15) // 16, (height + 15) // 16)
        self.kernel(grid, (8, 16, 2), (by_value(uniforms), by_value(target)))
        return picture


if __name__ == "__main__":
    rings = Shader(sys.argv[1]).render(641, 361, iTime=[1.5707963], tint=[1, 0.5, 0.25])
    print(*(f"{value:.3f}" for value in rings[180, 320].tolist()))
