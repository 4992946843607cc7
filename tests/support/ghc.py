"""Builds programs with the GHC that is installed, or with the one that TKS_GHC names."""
import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

GHC = os.environ.get("TKS_GHC", "ghc")
PROGRAMS = Path(__file__).resolve().parents[1] / "toolchain/programs"

needs_ghc = unittest.skipUnless(shutil.which(GHC), "needs ghc")


@functools.cache
def version():
    return tuple(map(int, subprocess.check_output([GHC, "--numeric-version"]).split(b".")))


@functools.cache
def build(name, *flags):
    """The path of an executable made from a file in tests/toolchain/programs."""
    folder = Path(tempfile.mkdtemp(prefix="thunkscope-ghc-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    sources = [shutil.copy(path, folder) for path in PROGRAMS.glob(name + ".*")]
    # Later compilers always link the eventlog in, and warn of the flag.
    flags = [flag for flag in flags if flag != "-eventlog" or version() < (9, 4)]
    subprocess.run([GHC, "-v0", "-O", "-o", name.lower(), "-odir", "objects", *flags,
                    *[Path(source).name for source in sources]],
                   cwd=folder, check=True, stdin=subprocess.DEVNULL)
    return folder / name.lower()
