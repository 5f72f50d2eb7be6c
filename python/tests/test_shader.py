"""Opening, translating, errors, and single pictures."""

import io
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy
import pytest
from conftest import Place
from numpy.testing import assert_allclose, assert_array_equal
from shaders import COUNTER, RAMP, SAMPLE, SMOKE, TYPES, image, noise, ramp

import glsl2cuda
from glsl2cuda import Shader, Texture, UsageError


def test_the_top_row_comes_first(place: Place) -> None:
    picture = place.shader(RAMP).render(37, 21, time=2.0, uniforms={"tint": (1, 0.5, 0.25)})
    assert isinstance(picture, numpy.ndarray) and picture.dtype == numpy.float32
    assert_allclose(picture, ramp(37, 21, 2.0) * (1, 0.5, 0.25, 1), atol=1e-6)


def test_a_value_counts_for_one_call(place: Place) -> None:
    shader = place.shader(RAMP)
    assert shader.uniforms == {"tint": "vec3"}
    assert not shader.render(3, 2, uniforms={"tint": 0})[..., :3].any()
    assert_allclose(shader.render(3, 2), ramp(3, 2), atol=1e-6)


@pytest.mark.parametrize("kept", [False, True])
@pytest.mark.parametrize("dtype", ["float32", "float16", "uint8"])
def test_every_layout_has_the_same_numbers(place: Place, kept: bool, dtype: str) -> None:
    shader = place.shader(RAMP.replace("c = ", "if (iTime < 0.) discard; c = ") if kept else RAMP)
    times = [0.25, 0.5, 1.5]
    whole = shader.render(9, 5, times, dtype=dtype)
    exact = ramp(9, 5, times)
    if dtype == "uint8":
        exact = numpy.concatenate([exact[..., :3].clip(0, 1), exact[..., 3:] * 2], -1) * 255
    assert_allclose(whole, exact, atol=0.501 if dtype == "uint8" else 1e-3)
    for count in (1, 2, 3, 4):
        options: dict[str, Any] = {"dtype": dtype, "components": count}
        assert_array_equal(shader.render(9, 5, times, **options), whole[..., :count])
        planes = shader.render(9, 5, times, planar=True, **options)
        assert_array_equal(planes, whole[..., :count].transpose(0, 3, 1, 2))


@pytest.mark.parametrize(
    "part", [numpy.s_[2:7, 1:10], numpy.s_[6:1:-1, 18:0:-2], numpy.s_[:5, :9, 2::-1]]
)
def test_out_may_be_part_of_an_array(place: Place, part: Any) -> None:
    sheet, expected = place.put(numpy.full((8, 20, 4), 7, "float32")), numpy.full((8, 20, 4), 7.0)
    out = sheet[part]
    assert place.shader(RAMP).render(9, 5, out=out) is out
    expected[part] = ramp(9, 5)[..., : out.shape[-1]]
    assert_allclose(place.get(sheet), expected, atol=1e-6)


def test_a_chain_feeds_each_picture_on(place: Place) -> None:
    picture = place.shader(RAMP, SAMPLE).render(8, 4, [1, 2], uniforms={"tint": 0.5})
    assert_allclose(picture, ramp(8, 4, [1, 2]) * (0.5, 0.5, 0.5, 1), atol=1e-6)


def test_a_stage_may_be_cuda(place: Place, tmp_path: Path) -> None:
    (tmp_path / "ramp.glsl").write_text(RAMP)
    (tmp_path / "late.cu").write_text(
        """GLSL_FN bool shade(const Uniforms &u, glsl::vec2 at, glsl::vec4 &color) {
            color = texelFetch(u.iChannel0, glsl::ivec2(int(at.x), int(at.y)), 0) + u.iTime;
            return true;
        }"""
    )
    shader = Shader(tmp_path / "ramp.glsl", tmp_path / "late.cu", backend=place.backend)
    expected = ramp(5, 3, [0, 4]) + numpy.reshape([0, 4], (2, 1, 1, 1))
    assert_allclose(shader.render(5, 3, [0, 4]), expected, atol=1e-6)


def test_an_error_has_its_line_and_caret() -> None:
    for call in (Shader, glsl2cuda.translate):
        with pytest.raises(glsl2cuda.ShaderError, match=r"source.glsl:2:\d+: error.*'oops'") as got:
            call(source=image("c = oops;"))
        line, caret = str(got.value).splitlines()[1:3]
        assert line.index("oops") == caret.index("^")


def test_warnings_are_pythons() -> None:
    with pytest.warns(glsl2cuda.ShaderWarning, match="source.glsl:1:") as got:
        Shader(source=image("c = vec4(0);", "// swallows \\\nfloat unseen;"))
    assert got[0].filename == __file__


def test_constants_are_replaced_and_exposed() -> None:
    source = image("c = vec4(GAIN, lift, 0, 1);", "#define GAIN 1.0\nconst float lift = 2.0;")
    port = glsl2cuda.translate(source=source, level=0, constants={"GAIN": 3}, expose=["lift"])
    assert "GAIN = 3.0f" in port.text
    lift = port.reflection["passes"][0]["uniforms"][-1]
    assert (lift["name"], lift["default"]) == ("lift", [2.0])


def test_translate_takes_options(tmp_path: Path) -> None:
    (tmp_path / "gain.glsl").write_text("float gain() { return float(GAIN); }")
    source = image("c = vec4(gain());", '#include "gain.glsl"')
    port = glsl2cuda.translate(
        source=source, level=0, namespace="mine", include_dirs=[tmp_path], defines={"GAIN": 37}
    )
    assert "namespace mine" in port.text and "float gain()" in port.text and "37" in port.text
    assert port.reflection["passes"][0]["kernel"] == "mine_image"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"source": RAMP, "backend": "metal"},
        {"source": RAMP, "dialect": "hlsl"},
        {"source": RAMP, "level": 1},
        {"source": RAMP, "device": -1},
        {"source": RAMP, "files": {4: "a.png"}},
        {"source": [RAMP] * 17},
    ],
)
def test_bad_options_are_refused(options: dict[str, Any]) -> None:
    with pytest.raises(UsageError):
        Shader(**options)


def test_a_missing_file_is_named() -> None:
    with pytest.raises(FileNotFoundError, match="absent.glsl"):
        Shader("absent.glsl")
    with pytest.raises(UsageError, match="source="):
        Shader(RAMP)


@pytest.mark.parametrize(
    "source, arguments, message",
    [
        (RAMP, {"uniforms": {"tilt": 1}}, "no uniform 'tilt'; the shader has: tint"),
        (RAMP, {"uniforms": {"tint": (1, 2)}}, "vec3 and takes 3 values, not 2"),
        (RAMP, {"uniforms": {"tint": "red"}}, "'tint' must hold"),
        (
            RAMP,
            {"uniforms": {"tint": noise(3, 3)}},
            "'tint' is for 3 pictures, but 'time' is for 2",
        ),
        (RAMP, {"time": noise(2, 2)}, r"'time' has the shape \(2, 2\)"),
        (RAMP, {"time": [1, 2, 3]}, r"'out' has the shape \(2, 3, 4, 4\), but .* \(3, 3, 4, 4\)"),
        (RAMP, {"planar": True}, r"this call gives \(2, 3, 3, 4\)"),
        (RAMP, {"channels": {2: noise(3, 3)}}, "no channel 2"),
        (TYPES, {"uniforms": {"steps": [1, 1.5]}}, "int, which cannot hold 1.5"),
        (TYPES, {"uniforms": {"seed": -1}}, "uint, which cannot hold -1"),
        (SAMPLE, {"uniforms": {"iChannel0": 1}}, "takes a texture"),
        (SAMPLE, {"channels": {"sky": noise(3, 3)}}, r"no channel 'sky'.* has 0 \(iChannel0\)"),
        (SAMPLE, {"channels": {0: noise(3, 8, 8)}}, r"\(height, width, 1 to 4\).*not \(3, 8, 8\)"),
        (SAMPLE, {"channels": {0: noise(3)}}, r"not \(3,\)"),
        (SAMPLE, {"channels": {0: noise(0, 3)}}, r"cannot have the shape \(0, 3\)"),
        (SAMPLE, {"channels": {0: noise(3, 3, dtype="int64")}}, "takes floats.*not int64"),
        (SAMPLE, {"channels": {0: noise(3, 3, dtype=">f4")}}, "must hold"),
        (SAMPLE, {"channels": {0: Texture(noise(3, 3), filter="cubic")}}, "'nearest', 'linear'"),
        (COUNTER, {"channels": {0: noise(3, 3)}}, "hold a buffer"),
    ],
)
def test_bad_arguments_run_nothing(source: str, arguments: dict[str, Any], message: str) -> None:
    out = numpy.full((2, 3, 4, 4), 7, "float32")
    with pytest.raises(UsageError, match=message):
        Shader(source=source, backend="cpu").render(4, 3, out=out, **{"time": [1, 2], **arguments})
    assert (out == 7).all()


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"out": numpy.zeros((3, 4, 4))}, "not float64"),
        ({"out": numpy.broadcast_to(numpy.float32(0), (3, 4, 4))}, "read-only"),
        ({"out": numpy.lib.stride_tricks.as_strided(noise(48), (3, 4, 4), (0, 16, 4))}, "address"),
        ({"out": [0.0]}, "must be an array"),
        ({"dtype": "int32"}, "'dtype' takes"),
        ({"components": 5}, "1 to 4 components"),
        ({"library": "pandas"}, "'library' takes"),
        ({"width": 0}, "sides must be from 1"),
        ({"width": -4}, "cannot be -4x3"),
    ],
)
def test_bad_outputs_are_refused(arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(UsageError, match=message):
        Shader(source=RAMP, backend="cpu").render(**{"width": 4, "height": 3, **arguments})


def test_missing_media_is_an_error_unless_it_is_replaced() -> None:
    shader = Shader(source=SMOKE, backend="cpu")
    assert shader.render(8, 8, channels={1: noise(4, 4, 3)}).any()
    with pytest.raises(glsl2cuda.MissingMediaError, match="absent.png"):
        shader.render(8, 8)


def test_any_dlpack_array_is_taken() -> None:
    class Foreign:
        def __init__(self, array: numpy.ndarray) -> None:
            self.array = array

        def __dlpack__(self) -> object:
            return self.array.__dlpack__()

        def __dlpack_device__(self) -> tuple[int, int]:
            return self.array.__dlpack_device__()

    shader, texels, out = Shader(source=SAMPLE, backend="cpu"), noise(6, 5, 4), noise(5, 6, 4)
    flipped = texels[::-1]
    assert_array_equal(shader.render(5, 6, channels={0: Foreign(flipped)}), flipped)
    shader.render(5, 6, channels={0: texels}, out=Foreign(out.transpose(1, 0, 2)))
    assert_array_equal(out.transpose(1, 0, 2), texels)


def test_a_pickle_needs_no_file(tmp_path: Path) -> None:
    (tmp_path / "ramp.glsl").write_text(RAMP)
    shader = Shader(tmp_path / "ramp.glsl", backend="cpu")
    picture = shader.render(4, 3)
    (tmp_path / "ramp.glsl").unlink()
    assert_array_equal(pickle.loads(pickle.dumps(shader)).render(4, 3), picture)


def test_a_notebook_gets_a_png_and_leaves_the_buffers_alone() -> None:
    pil = pytest.importorskip("PIL.Image")
    shown = pil.open(io.BytesIO(Shader(source=RAMP, backend="cpu")._repr_png_()))
    assert_allclose(numpy.asarray(shown)[..., :3], ramp(640, 360)[..., :3] * 255, atol=0.501)
    counter = Shader(source=COUNTER, backend="cpu")
    counter.render(2, 2, 5)
    counter._repr_png_()
    assert (counter.render(2, 2, 1, frame=1) == 6).all()


def test_threads_may_share_a_shader(place: Place) -> None:
    shader = place.shader(RAMP)
    with ThreadPoolExecutor(4) as pool:
        pictures = pool.map(lambda i: shader.render(16, 16, 1, uniforms={"tint": i}), range(100))
    assert [picture[0, 0, 2] for picture in pictures] == list(range(100))


def test_an_endless_shader_times_out_without_the_gil() -> None:
    source = image("for (c = vec4(0); c.x < 1.;) c += texelFetch(iChannel0, ivec2(0), 0);")
    shader, out = Shader(source=source, backend="cpu", timeout=0.3), numpy.zeros((1, 1, 4), "f4")
    shader.render(1, 1, channels={0: [[1.0]]})
    inside = threading.Event()

    def run() -> None:
        inside.set()
        shader.render(1, 1, channels={0: [[0.0]]}, out=out)

    with ThreadPoolExecutor(1) as pool:
        future, turns = pool.submit(run), 0
        inside.wait()
        while not future.done():
            turns += not threading.Event().wait(0.001)
    assert isinstance(future.exception(), glsl2cuda.TimedOutError) and turns > 3
