"""Renders a dataset on a Dask cluster, as one .npy file for each chunk.

usage: python3 dataset.py SHADER FOLDER PICTURES SCHEDULER
"""

import sys
from pathlib import Path

import numpy
from distributed import Client, as_completed

import glsl2cuda

CHUNK = 1024


def render_chunk(shader: glsl2cuda.Shader, first: int, count: int, folder: Path) -> Path:
    random = numpy.random.default_rng(first)  # the same pictures on whichever worker
    times, tints = random.uniform(0, 100, count), random.random((count, 3))
    pictures = shader.render(64, 64, times, uniforms={"tint": tints}, dtype="uint8", components=3)
    path = folder / f"{first:09}.npy"
    numpy.save(path, pictures)
    return path


def main(path: str, folder: Path, total: int, scheduler: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with Client(scheduler) as client:
        # As a task's result, it goes to each worker once, and is compiled once there.
        shader = client.submit(lambda sent: sent, glsl2cuda.Shader(path))
        chunks = [
            client.submit(render_chunk, shader, first, min(CHUNK, total - first), folder)
            for first in range(0, total, CHUNK)
        ]
        for chunk in as_completed(chunks):
            print(chunk.result())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).absolute(), int(sys.argv[3]), sys.argv[4])
