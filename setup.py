"""Builds the package's extension module with the project's own configure and make.

GLSL2CUDA_BUILD_DIR names a configured directory, such as build/, whose objects are to be used.
"""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
# Given flags, configure does not look for what only the programs and the tests need.
UNNEEDED = [f"{name}_{flags}= " for name in ("SDL", "CSV", "CHECK") for flags in ("CFLAGS", "LIBS")]


def configure(directory: Path) -> Path:
    if not (ROOT / "configure").exists():
        (ROOT / "build-aux/m4").mkdir(parents=True, exist_ok=True)
        subprocess.run(["autoreconf", "--install"], cwd=ROOT, check=True)
    directory.mkdir(parents=True, exist_ok=True)
    flags = "CFLAGS=" + os.environ.get("CFLAGS", "-O2")
    subprocess.run([ROOT / "configure", "--quiet", flags, *UNNEEDED], cwd=directory, check=True)
    return directory


class BuildWithMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        directory = Path(os.environ.get("GLSL2CUDA_BUILD_DIR") or configure(Path(self.build_temp)))
        make = ["make", "-s", "-C", directory, f"-j{len(os.sched_getaffinity(0))}"]
        headers = f"PYTHON_CFLAGS=-isystem {sysconfig.get_path('include')}"
        subprocess.run([*make, "built-sources"], check=True)
        subprocess.run([*make, headers, "python/_native.so"], check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(directory / "python/_native.so"), str(target))


setup(
    version=re.findall(r"AC_INIT\(.*\[([\d.]+)\]\)", (ROOT / "configure.ac").read_text())[0],
    ext_modules=[Extension("glsl2cuda._native", [], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithMake},
    options={"bdist_wheel": {"py_limited_api": "cp311"}, "build": {"build_base": "build/wheel"}},
)
