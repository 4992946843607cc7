"""Builds and runs the recipes that the installed GHC allows, just as they are printed."""
import functools
import os
import re
import shutil
import subprocess
import unittest
from html import unescape
from pathlib import Path

from product import FIXTURES, ScratchCase, cli, report

ROOT = Path(__file__).resolve().parents[2]
CABAL = """cabal-version: 2.0
name: demo
version: 0
build-type: Simple
executable PROGRAM
  main-is: Main.hs
  build-depends: base
  default-language: Haskell2010
  ghc-options: -Werror
"""
# What each must have recorded, unless it needs a library.
EXPECTED = {
    "timeline": lambda summary: summary["gc"]["collections"] > 0,
    "time": lambda summary: summary["time"]["samples"] > 0,
    "heap-type": lambda summary: summary["heap"]["breakdown"] == "-hT",
    "heap-line": lambda summary: summary["heap"]["breakdown"] == "-hi",
    "heap-cost-centre": lambda summary: summary["heap"]["breakdown"] == "-hc",
    "ticky": lambda summary: summary["ticky"]["entries"] > 0,
}


@functools.cache
def ghc(flag):
    return subprocess.check_output(["ghc", flag], text=True).strip()


def recipes(tool="ghc", version="9.12"):
    return {row["name"]: row for row in
            report("recipes", f"--tool={tool}", f"--ghc={version}")["rows"]}


@unittest.skipUnless(shutil.which("ghc"), "needs ghc")
class Installed(ScratchCase):
    def follow(self, tool, names=None):
        shutil.copy(FIXTURES / "Busy.hs", self.folder / "Main.hs")
        has_profiling = any(Path(ghc("--print-libdir")).glob("**/libHSbase-*_p.a"))
        for name, row in recipes(tool, ghc("--numeric-version")).items():
            if name not in (names or [name]) or ("prof" in row["command"] and not has_profiling):
                continue
            with self.subTest(name):
                result = subprocess.run(row["command"].replace("ghc -O", "ghc -Werror -O"),
                                        shell=True, cwd=self.folder, capture_output=True, text=True,
                                        env={**os.environ, "HOME": str(self.folder)}, timeout=120)
                self.assertEqual(result.returncode, 0, result.stderr)
                written = [*self.folder.glob("*.eventlog"), *self.folder.glob("*.ticky")]
                if row["library"] is None:
                    summary = report("summary", *written)
                    self.assertTrue(summary["complete"] and EXPECTED[name](summary), summary)
                for path in written:
                    path.unlink()

    def test_ghc(self):
        self.follow("ghc")

    @unittest.skipUnless(shutil.which("cabal"), "needs cabal")
    def test_cabal(self):
        self.write("demo.cabal", CABAL)
        self.write(".cabal/config", "")
        self.follow("cabal", ["time", "heap-type"])


class Table(unittest.TestCase):
    def test_flags_that_depend_on_the_compiler(self):
        for tool in ["ghc", "cabal", "stack"]:
            old, new = recipes(tool, "9.2.8"), recipes(tool, "9.4.1")
            self.assertRegex(old["time"]["command"], "-O .*-fprof-auto -eventlog")
            self.assertRegex(new["time"]["command"], "-O .*-fprof-late")
            self.assertNotIn(" -eventlog", " ".join(row["command"] for row in new.values()))
            self.assertIn("-threaded", recipes(tool)["stacks"]["command"])
        self.assertNotIn("heap-line", recipes(version="9.0.2"))

    def test_an_empty_page_gives_the_recipe_for_the_compiler_of_its_log(self):
        self.assertIn(recipes(version="9.0.2")["time"]["command"],
                      cli("top", FIXTURES / "crawler-n2.eventlog", status=1).stderr)

    def test_the_docs_have_no_recipe_of_their_own(self):
        known = {row["command"] for tool in ["ghc", "cabal", "stack"] for version in ["9.0", "9.12"]
                 for row in recipes(tool, version).values()}
        pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("help/C/*.page")]
        text = unescape("\n".join(page.read_text() for page in pages))
        found = set(re.findall(
            r"(?:\bghc -O|(?:cabal run|stack build) --\w+-?\w*(?:=| --))[^`<\n]*", text))
        self.assertGreater(len(found), 10)
        self.assertEqual({line for line in found if not any(line in each for each in known)}, set())
        self.assertNotRegex(text, r"\+RTS[^`<\n]*--eventlog-flush-interval")
