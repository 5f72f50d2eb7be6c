"""Many pictures in one call."""

import ctypes
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy
import pytest
from conftest import Place
from numpy.testing import assert_allclose, assert_array_equal
from shaders import (
    COUNTER,
    RAMP,
    SAMPLE,
    SMOKE,
    TABLED,
    TYPES,
    channel,
    image,
    noise,
    ramp,
    shadertoy,
)

import glsl2cuda
from glsl2cuda import Texture, UsageError


def assert_same_bits(batch: numpy.ndarray, singles: list[numpy.ndarray]) -> None:
    assert_array_equal(batch.view("uint32"), numpy.stack(singles).view("uint32"))
    assert len({picture.tobytes() for picture in singles}) == len(singles)


def test_each_picture_has_its_time_and_values(place: Place) -> None:
    times, table = noise(5, dtype="float64"), noise(5, 7)
    tints = place.put(table)[:, 1:7:2]
    got = place.shader(RAMP).render(9, 7, place.put(times), uniforms={"tint": tints})
    expected = ramp(9, 7, times)
    expected[..., :3] *= table[:, None, None, 1:7:2]
    assert_allclose(place.get(got), expected, atol=1e-6)


def test_values_of_every_type(place: Place) -> None:
    values = {
        "turn": noise(3, 2, 2),
        "steps": numpy.array([-5, 0, 7]),
        "weights": numpy.array([1, 2, 3], "float16"),
        "weights[2]": noise(3),
        "on": numpy.array([True, False, True]),
        "lamp.glow": noise(3, 1),
        "seed": numpy.array(2**31, "uint32"),
    }
    got = place.shader(TYPES).render(1, 1, uniforms={k: place.put(v) for k, v in values.items()})
    expected = [
        values["turn"][:, 1, 0] + values["steps"],
        2 + values["weights[2]"],
        numpy.where(values["on"], values["lamp.glow"][:, 0], -1),
        [2**31] * 3,
    ]
    assert_allclose(place.get(got)[:, 0, 0], numpy.transpose(expected), 1e-6)


@pytest.mark.parametrize("count", [0, 1, 70000])
def test_any_number_of_pictures(place: Place, count: int) -> None:
    times = numpy.arange(count, dtype="float32")
    got = place.shader(RAMP).render(2, 1, place.put(times))
    assert_allclose(place.get(got), ramp(2, 1, times), atol=1e-6)


@pytest.mark.parametrize("filter", ["linear", "mipmap"])
def test_a_batch_equals_its_pictures_with_buffers_and_mipmaps(place: Place, filter: Any) -> None:
    times, drifts, textures = noise(5), noise(5, 2), place.put(noise(5, 11, 16, 4))

    def play(which: Any) -> numpy.ndarray:
        shader = place.shader(SMOKE)
        for frame, size in enumerate([(37, 21), (37, 21), (30, 26), (30, 26)]):
            picture = shader.render(
                *size,
                times[which] + frame,
                frame=frame,
                uniforms={"drift": drifts[which]},
                channels={1: Texture(textures[which], filter, "repeat")},
            )
        return place.get(picture)

    assert_same_bits(play(slice(None)), [play(i) for i in range(5)])


@pytest.mark.parametrize("size", [(20, 12), (170, 110)])
def test_a_batch_equals_its_pictures_with_tables(place: Place, size: tuple[int, int]) -> None:
    assert "_prepare(" in glsl2cuda.translate(source=TABLED).text
    shader, times = place.shader(TABLED), [0.3, 1.1, 7.0]
    batch = shader.render(*size, times)
    assert_same_bits(batch, [shader.render(*size, time) for time in times])
    port = place.shader(TABLED, level=0).render(size[0], 12, times)
    assert_allclose(batch[:, -12:], port, rtol=2e-3, atol=2e-3)


def test_large_textures_equal_their_pictures(place: Place) -> None:
    shader, textures = place.shader(SAMPLE), place.put(noise(3, 256, 256, 4))
    uniforms = {"mode": 1, "zoom": 0.7}
    batch, *singles = (
        place.get(shader.render(40, 30, channels={0: each}, uniforms=uniforms))
        for each in (textures, *textures)
    )
    assert_same_bits(batch, singles)


def test_buffers_start_again_at_frame_0_and_with_another_count(place: Place) -> None:
    shader = place.shader(COUNTER)
    calls = [([1, 2], 0), ([10, 20], 1), ([3, 4], 0), ([1, 1], 1), ([5, 6, 7], 2)]
    got = [shader.render(3, 2, times, frame=frame)[:, 1, 2, 0].tolist() for times, frame in calls]
    assert got == [[1, 2], [11, 22], [3, 4], [4, 5], [5, 6, 7]]


def test_each_picture_has_its_own_cube(place: Place) -> None:
    faces = "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, iTime); }"
    look = image("c = textureLod(iChannel0, vec3(0, -1, 0), 0.);")
    source = shadertoy(("cubemap", 41, faces, []), ("image", 37, look, [channel(0, "cubemap", 41)]))
    got = place.shader(source).render(1, 1, [2, 3])
    assert_allclose(got[:, 0, 0], [[0, -1, 0, 2], [0, -1, 0, 3]], atol=2e-3)


def test_a_later_output(place: Place) -> None:
    source = """#version 450
    uniform float gain; layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;
    void main() { a = vec4(0); b = vec4(gain * gl_FragCoord.y); }"""
    got = place.shader(source, output="b").render(2, 2, uniforms={"gain": [2, 4]})
    assert got[..., 0, 0].tolist() == [[3, 1], [6, 2]]


def test_feedback_in_eight_bits(place: Place) -> None:
    source = """uniform sampler2D backbuffer; uniform float time; uniform vec2 resolution;
    void main() { gl_FragColor = texture2D(backbuffer, gl_FragCoord.xy / resolution) + time; }"""
    shader = place.shader(source, dialect="sandbox")
    shader.render(3, 2, [0.101, 5])
    assert_allclose(shader.render(3, 2, [2, 3], frame=1)[:, 0, 0, 0], [2 + 26 / 255, 4], 1e-6)


def test_a_buffers_size_is_shared() -> None:
    source = """/*{"INPUTS": [{"NAME": "side", "TYPE": "float", "DEFAULT": 2}],
    "PASSES": [{"TARGET": "small", "WIDTH": "$side", "HEIGHT": "1"}, {}]}*/
    void main() { gl_FragColor = vec4(IMG_SIZE(small), TIME, 1); }"""
    shader = glsl2cuda.Shader(source=source, backend="cpu")
    got = shader.render(1, 1, [6, 7], uniforms={"side": 5})
    assert got[:, 0, 0].tolist() == [[5, 1, 6, 1], [5, 1, 7, 1]]
    with pytest.raises(UsageError, match="'side' sets the size of a buffer"):
        shader.render(1, 1, uniforms={"side": [3, 4]})


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_each_picture_sees_its_moment_of_a_video(place: Place, tmp_path: Path) -> None:
    frames = "nullsrc=s=16x16:r=10:d=2,format=gray,geq=lum=N"
    film = tmp_path / "numbers.mkv"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", frames, "-c:v", "ffv1", film], check=True
    )
    source = image("c = vec4(texelFetch(iChannel0, ivec2(0), 0).r * 255., iChannelTime[0], 0, 0);")
    got = place.shader(source, files={0: film}).render(1, 1, [1.25, 0.35, 2.55])
    assert_allclose(got[:, 0, 0, :2], [[12, 1.25], [3, 0.35], [5, 0.55]], atol=1e-3)


def heap_bytes() -> int:
    class Info(ctypes.Structure):
        _fields_ = [("sizes", ctypes.c_size_t * 10)]

    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Info
    sizes = mallinfo().sizes
    return sizes[4] + sizes[7]  # mapped blocks, and the others in use


def test_memory_is_flat_over_100000_calls(place: Place) -> None:
    """Calls that wait for the host are slow, so those get a fiftieth as many."""
    calls = 2000 if place.arrays is numpy else 100000
    shader, texels = place.shader(SAMPLE), place.put(noise(2, 4, 4, 3))
    usage = []
    for i in range(calls + 1):
        shader.render(4, 4, [i, 1], channels={0: texels}, uniforms={"zoom": (1, 2), "mode": 1})
        if i in (calls // 10, calls):
            usage.append(heap_bytes() + 16 * sys.getallocatedblocks())
    assert usage[1] - usage[0] < 8 * calls
