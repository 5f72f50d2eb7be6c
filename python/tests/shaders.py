"""The tests' shaders. They are few, since each takes the compiler a moment."""

import json
from typing import Any

import numpy


def image(body: str, head: str = "") -> str:
    return f"{head}\nvoid mainImage(out vec4 c, vec2 p) {{ {body} }}\n"


def channel(number: int, kind: str, key: int, filter: str = "linear", src: str = "") -> dict:
    sampler = {"filter": filter, "wrap": "repeat", "vflip": "true"}
    return {"channel": number, "ctype": kind, "id": key, "src": src, "sampler": sampler}


def shadertoy(*passes: tuple[str, int, str, list[dict]]) -> str:
    tabs = [
        {"type": kind, "outputs": [{"id": key}], "code": code, "inputs": inputs}
        for kind, key, code, inputs in passes
    ]
    return json.dumps({"Shader": {"info": {"id": "test"}, "renderpass": tabs}})


def noise(*shape: int, dtype: Any = "float32") -> numpy.ndarray:
    values = numpy.random.default_rng(sum(shape)).random(shape)
    return (values * 256 if dtype == "uint8" else values).astype(dtype)


RAMP = image(
    "c = vec4(vec3(p / iResolution.xy, iTime) * tint, .5);", "uniform vec3 tint = vec3(1);"
)

# `mode` chooses how the picture is read.
SAMPLE = image(
    """vec2 uv = p / iResolution.xy * zoom + shift;
    c = mode == 0 ? texelFetch(iChannel0, ivec2(p), 0)
      : mode == 1 ? textureLod(iChannel0, uv, lod)
      : mode == 2 ? textureGather(iChannel0, uv) : vec4(iChannelResolution[0], 0);""",
    "#version 450\nuniform int mode; uniform float zoom = 1., lod; uniform vec2 shift;",
)

TYPES = image(
    "c = vec4(turn[1][0] + float(steps), weights[1] + weights[2], on ? lamp.glow.y : -1., seed);",
    """struct Lamp { vec2 glow; }; uniform Lamp lamp; uniform mat2 turn; uniform float weights[3];
    uniform int steps; uniform uint seed; uniform bool on;""",
)

# A buffer that feeds back and is read through mipmaps, with a texture, discard and derivatives.
SMOKE = shadertoy(
    (
        "buffer",
        257,
        image(
            """vec2 uv = p / iResolution.xy;
            c = .9 * texture(iChannel0, uv + .03 * drift) + texture(iChannel1, 3. * uv);
            c.x += fract(sin(dot(p, vec2(12.9, 78.2)) + iTime) * 43758.5);""",
            "uniform vec2 drift;",
        ),
        [channel(0, "buffer", 257, "mipmap"), channel(1, "texture", 5, src="/media/absent.png")],
    ),
    (
        "image",
        37,
        image(
            """c = textureLod(iChannel0, p / iResolution.xy, 1.4); c.y += fwidth(c.x);
            if (fract(iTime + .1 * p.x + .3 * float(iFrame)) < .3) discard;"""
        ),
        [channel(0, "buffer", 257, "mipmap")],
    ),
)

COUNTER = shadertoy(
    (
        "buffer",
        257,
        image("c = texelFetch(iChannel0, ivec2(p), 0) + iTime;"),
        [channel(0, "buffer", 257)],
    ),
    ("image", 37, image("c = texelFetch(iChannel0, ivec2(p), 0);"), [channel(0, "buffer", 257)]),
)

# The optimiser makes tables of its columns and of its loop's rounds.
TABLED = image(
    """float x = p.x / iResolution.x, wave = 0.;
    for (int i = 1; i < 30; i++) wave += sin(x * float(i) + iTime) * exp(cos(x + iTime / float(i)));
    c = vec4(wave * p.y, 0, 0, 1);
    for (int i = 0; i < 40; i++) {
        float t = iTime + float(i);
        vec2 at = vec2(atan(sin(t), cos(3. * t)), exp(sin(cos(t)) * sin(2. * t)));
        c.y += 1. / length(p - 50. * at);
    }"""
)


def ramp(width: int, height: int, time: Any = 0.0) -> numpy.ndarray:
    y, x = numpy.mgrid[height - 0.5 : 0 : -1, 0.5:width]
    time = numpy.asarray(time)[..., None, None]
    return numpy.stack(numpy.broadcast_arrays(x / width, y / height, time, 0.5), axis=-1)
