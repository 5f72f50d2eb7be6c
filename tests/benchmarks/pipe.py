"""Times raw 1080p frames through a pipe: alone, through cat, and through a light `filter`.

usage: python3 tests/benchmarks/pipe.py [FRAMES [BACKEND]]
"""

import contextlib
import fcntl
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

FRAME_SIZE = 1920 * 1080 * 3 // 2
PIPE_SIZE = 1 << 20
WARM_UP = 10  # frames, which cover the start-up
SHADER = """void mainImage(out vec4 c, in vec2 p) {
    vec2 u = p / iResolution.xy;
    c = texture(iChannel0, u);
    c.rgb = mix(c.rgb, c.gbr, .3) * (1. - .4 * length(u - .5)) + .01 * iTime;
}"""


def send(pipe, count):
    frame = b"FRAME\n" + os.urandom(FRAME_SIZE)
    with open(pipe, "wb") as stream:
        stream.write(b"YUV4MPEG2 W1920 H1080 F25:1 Ip A1:1 C420jpeg\n")
        for _ in range(count):
            stream.write(frame)


def rate(command, count):
    """Frames a second, with `command` between the two ends, or nothing."""
    reading, writing = os.pipe()
    fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_SIZE)
    threading.Thread(target=send, args=(writing, count), daemon=True).start()
    with contextlib.ExitStack() as stack:
        stream = stack.enter_context(open(reading, "rb", buffering=0))
        if command:
            middle = subprocess.Popen(command, stdin=stream, stdout=subprocess.PIPE, bufsize=0)
            stream = stack.enter_context(middle).stdout
            fcntl.fcntl(stream, fcntl.F_SETPIPE_SZ, PIPE_SIZE)
        buffer, total, start, end = bytearray(PIPE_SIZE), 0, None, None
        while size := stream.readinto(buffer):
            total += size
            end = time.monotonic()
            if start is None and total >= WARM_UP * FRAME_SIZE:
                start = end
    if total // FRAME_SIZE != count:
        sys.exit(f"only {total // FRAME_SIZE} of {count} frames arrived")
    return (count - WARM_UP) / (end - start)


def main(count="750", backend="cuda"):
    program = Path(__file__).resolve().parents[2] / "build/glsl2cuda-run"
    with tempfile.NamedTemporaryFile("w", suffix=".glsl") as shader:
        print(SHADER, file=shader, flush=True)
        ours = [program, "filter", "-", shader.name, "--backend", backend, "-o", "-"]
        rates = [rate(command, int(count)) for command in (None, ["cat"], ours)]
    for name, frames in zip(("alone", "cat", "filter"), rates):
        print(f"{name:7}{frames:6.0f} frames a second, {frames / rates[0]:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
