"""Samplers that are fed from arrays."""

from pathlib import Path
from typing import Any

import numpy
import pytest
from conftest import Place
from numpy.testing import assert_allclose, assert_array_equal
from shaders import SAMPLE, image, noise

from glsl2cuda import Shader, Texture


def sample(place: Place, width: int, height: int, texture: Any, **uniforms: Any) -> numpy.ndarray:
    shader = place.shader(SAMPLE)
    return place.get(shader.render(width, height, channels={0: texture}, uniforms=uniforms))


def as_rgba(texels: numpy.ndarray) -> numpy.ndarray:
    whole = numpy.zeros(texels.shape[:-1] + (4,)) + (0, 0, 0, 1)
    scale = numpy.iinfo(texels.dtype).max if texels.dtype.kind == "u" else 1
    whole[..., : texels.shape[-1]] = texels / scale
    return whole


# A GPU samples rows of 32 texels in place, and copies those of 7.
@pytest.mark.parametrize("width", [7, 32])
@pytest.mark.parametrize("dtype", ["uint8", "float16", "float32", "float64", "uint16", "bool"])
def test_each_type_and_count_of_components(place: Place, dtype: str, width: int) -> None:
    for components in (1, 2, 3, 4):
        texels = noise(5, width, components)
        scale = {"uint8": 256, "uint16": 65536, "bool": 2}.get(dtype)
        texels = (numpy.floor(texels * scale) if scale else texels).astype(dtype)
        for mode in (0, 1):
            got = sample(place, width, 5, place.put(texels), mode=mode)
            assert_allclose(got, as_rgba(texels), atol=2e-5)
    assert_allclose(
        sample(place, width, 5, place.put(texels[..., 0])), as_rgba(texels[..., :1]), 1e-6
    )


@pytest.mark.parametrize(
    "part", [numpy.s_[:8, :16], numpy.s_[1:9, 3:19], numpy.s_[::-1, ::2], numpy.s_[..., 2::-1]]
)
def test_any_strides(place: Place, part: Any) -> None:
    sheet = noise(12, 32, 4)
    height, width, _ = sheet[part].shape
    assert_array_equal(sample(place, width, height, place.put(sheet)[part]), as_rgba(sheet[part]))


def test_planes(place: Place) -> None:
    planes = noise(2, 3, 5, 7, dtype="uint8")
    given = place.put(planes)
    got = place.shader(SAMPLE).render(
        7, 5, channels={0: given}, planar=True, components=3, dtype="uint8"
    )
    assert type(got) is type(given)
    assert_array_equal(place.get(got), planes)
    got = sample(place, 7, 5, Texture(given, planar=True))
    assert_allclose(got, as_rgba(planes.transpose(0, 2, 3, 1)), 1e-6)


@pytest.mark.parametrize(
    "wrap, mode", [("clamp", "edge"), ("repeat", "wrap"), ("mirror", "symmetric")]
)
def test_wraps(place: Place, wrap: Any, mode: Any) -> None:
    texels = noise(4, 8, 4)
    texture = Texture(place.put(texels), "nearest", wrap)
    got = sample(place, 24, 12, texture, mode=1, zoom=3, shift=-1)
    assert_array_equal(got, numpy.pad(texels, ((4, 4), (8, 8), (0, 0)), mode))


def test_filters(place: Place) -> None:
    texels = noise(8, 8, 4)
    given, means = place.put(texels), texels.reshape(4, 2, 4, 2, 4).mean((1, 3))
    assert_allclose(sample(place, 4, 4, given, mode=1), means, atol=1e-6)
    assert_array_equal(sample(place, 4, 4, Texture(given, "nearest"), mode=1), texels[::2, 1::2])
    coarse = sample(place, 2, 2, Texture(given, "mipmap"), mode=1, lod=2)
    assert_allclose(coarse, means.reshape(2, 2, 2, 2, 4).mean((1, 3)), atol=1e-6)
    corners = [texels[::2, ::2], texels[::2, 1::2], texels[1::2, 1::2], texels[1::2, ::2]]
    assert_array_equal(sample(place, 4, 4, given, mode=2), numpy.stack(corners, -1)[..., 0, :])
    assert sample(place, 1, 1, given[:5], mode=3).tolist() == [[[8, 5, 1, 0]]]


def test_a_picture_does_not_depend_on_where_its_texels_lie(place: Place) -> None:
    texels = noise(19, 32, 4)
    shifted = place.put(numpy.pad(texels, ((0, 0), (1, 0), (0, 0))))[:, 1:]
    for filter in ("nearest", "linear"):
        first, second = (
            sample(place, 50, 40, Texture(each, filter, "repeat"), mode=1, zoom=1.7)
            for each in (place.put(texels), shifted)
        )
        assert_array_equal(first, second)


def test_out_may_be_the_texture(place: Place) -> None:
    texels = noise(512, 512, 4)
    both = place.put(texels)
    channels = {0: Texture(both, "nearest")}
    uniforms = {"mode": 1, "zoom": -1, "shift": 1}
    place.shader(SAMPLE).render(512, 512, channels=channels, uniforms=uniforms, out=both)
    assert_array_equal(place.get(both), texels[::-1, ::-1])


def test_many_arrays_in_turn(place: Place) -> None:
    shader = place.shader(SAMPLE)
    arrays = [place.put(numpy.full((2, 8, 4), i, "float32")) for i in range(150)]
    got = [shader.render(1, 1, channels={0: each}) for each in arrays * 2]
    assert [place.get(each)[0, 0, 0] for each in got] == [*range(150)] * 2


KINDS = """#version 450
uniform sampler3D volume; uniform samplerCube sky; uniform sampler2DArray layers;
uniform sampler1D strip; uniform isampler2D counts; uniform sampler2DShadow depths;
out vec4 c;
void main() {
    int x = int(gl_FragCoord.x);
    c = x == 0 ? texelFetch(volume, ivec3(2, 0, 1), 0) : x == 1 ? textureLod(volume, vec3(.5), 9.)
      : x == 2 ? textureLod(sky, vec3(-1, .5, .5), 0.)
      : x == 3 ? texelFetch(layers, ivec3(1, 0, 2), 0)
      : x == 4 ? texelFetch(strip, 3, 0) : x == 5 ? vec4(texelFetch(counts, ivec2(1, 0), 0))
      : vec4(textureLod(depths, vec3(.5), 0.));
}"""


def check_kinds(place: Place, *pictures: int) -> None:
    volume, sky = noise(*pictures, 4, 4, 4, 4), noise(*pictures, 6, 2, 2, 4)
    layers, strip = noise(*pictures, 3, 2, 5, 4), noise(*pictures, 6, 4)
    counts = ((noise(*pictures, 2, 2, 4) - 0.5) * 1e6).astype("int32")
    depths = noise(*pictures, 1, 1, 1)
    arrays = {"layers": layers, "strip": strip, "counts": counts, "depths": depths}
    channels = {name: place.put(array) for name, array in arrays.items()}
    channels.update(
        volume=Texture(place.put(volume), "mipmap"), sky=Texture(place.put(sky), "nearest")
    )
    expected = [
        volume[..., 1, 0, 2, :],
        volume.mean((-4, -3, -2)),
        sky[..., 1, 0, 1, :],
        layers[..., 2, -1, 1, :],
        strip[..., 3, :],
        counts[..., -1, 1, :],
        (depths[..., 0, 0, :] >= 0.5).repeat(4, -1),
    ]
    got = place.get(place.shader(KINDS).render(7, 1, channels=channels))
    assert_allclose(got[..., 0, :, :], numpy.stack(expected, -2), atol=1e-5)


def test_every_kind_of_sampler(place: Place) -> None:
    check_kinds(place)
    check_kinds(place, 3)


@pytest.mark.usefixtures("gl")
def test_the_gl_driver_reads_them_alike() -> None:
    check_kinds(Place("gl", numpy))


def test_a_channel_can_be_given_a_shape_or_a_file(tmp_path: Path) -> None:
    numpy.save(tmp_path / "flat.npy", numpy.full((2, 2, 4), 0.25, "float32"))
    source = image("c = textureLod(iChannel1, vec3(.5), 0.) + texelFetch(iChannel0, ivec2(0), 0);")
    shader = Shader(
        source=source, backend="cpu", shapes={1: "3d"}, files={0: tmp_path / "flat.npy"}
    )
    volume = numpy.ones((2, 2, 2, 4))
    assert (shader.render(1, 1, channels={1: volume}) == 1.25).all()
    assert (shader.render(1, 1, channels={0: volume[0], 1: volume}) == 2).all()
