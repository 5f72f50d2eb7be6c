"""Times the Python package on a GPU, each case beside its baseline. Needs PyTorch.

usage: python3 tests/benchmarks/tensors.py
"""

import statistics
import time
from collections.abc import Callable

import numpy
import torch

import glsl2cuda

LIGHT = """uniform vec3 tint;
void mainImage(out vec4 c, vec2 p) {
    vec2 u = p / iResolution.xy;
    c = vec4(tint * (.5 + .5 * cos(iTime + 20. * length(u - .5) + vec3(0, 2, 4))), 1);
}"""
IDENTITY = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy); }"


def microseconds(call: Callable[[], object], calls: int = 50, waits: bool = True) -> float:
    """The median of nine runs, for each of their calls."""
    samples = []
    for _ in range(10):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            call()
        if waits:
            torch.cuda.synchronize()
        samples.append((time.perf_counter() - start) / calls * 1e6)
    return statistics.median(samples[1:])


def compare(name: str, call: Callable[[], object], baseline: float) -> None:
    taken = microseconds(call)
    print(f"{name:50}{taken:7.1f} us, {taken / baseline:.2f}x of {baseline:.1f}")


def batches(shader: glsl2cuda.Shader) -> None:
    one = microseconds(
        lambda: shader.render(4096, 4096, 1.0, uniforms={"tint": 1}, library="torch")
    )
    on_host = numpy.random.rand(4096), numpy.random.rand(4096, 3)
    on_device = [torch.tensor(array, device="cuda") for array in on_host]
    for where, (times, tints) in ("host", on_host), ("GPU", on_device):
        compare(
            f"4096 of 64x64, values on the {where}, to 4096x4096",
            lambda: shader.render(64, 64, times, uniforms={"tint": tints}, library="torch"),
            one,
        )


def small_calls(shader: glsl2cuda.Shader) -> None:
    out, values = torch.empty(64, 64, 4, device="cuda"), {"tint": (1, 0.5, 0)}
    for name, call in {
        "into a tensor": lambda: shader.render(64, 64, 1.0, uniforms=values, out=out),
        "for a new tensor": lambda: shader.render(64, 64, 1.0, uniforms=values, library="torch"),
        "of torch.add": lambda: torch.add(out, 1),
    }.items():
        print(f"{'host time of a small call ' + name:50}{microseconds(call, 200, False):7.1f} us")


def identities(shader: glsl2cuda.Shader) -> None:
    for name, shape, planar in [
        ("3840x2160 RGBA", (2160, 3840, 4), False),
        ("3840x2160 RGB", (2160, 3840, 3), False),
        ("256 of 224x224 planar RGB", (256, 3, 224, 224), True),
    ]:
        tensor = torch.rand(shape, device="cuda")
        height, width = shape[-2:] if planar else shape[:2]
        out = torch.empty_like(tensor)
        compare(
            f"identity over {name}, to clone()",
            lambda: shader.render(width, height, channels={0: tensor}, out=out, planar=planar),
            microseconds(tensor.clone),
        )
        assert torch.equal(out, tensor)


def main() -> None:
    print(torch.cuda.get_device_name())
    light = glsl2cuda.Shader(source=LIGHT, backend="cuda")
    batches(light)
    small_calls(light)
    identities(glsl2cuda.Shader(source=IDENTITY, backend="cuda"))


if __name__ == "__main__":
    main()
