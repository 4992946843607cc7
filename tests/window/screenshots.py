"""Retakes the pictures in docs/screenshots. It needs ImageMagick.

    PYTHONPATH=tests/support /usr/bin/python3 tests/window/screenshots.py PATH-TO-THUNKSCOPE
"""
import shutil
import sys
import tempfile
from pathlib import Path

from desktop import Window

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "docs/screenshots"
EXAMPLE = ROOT / "data/example"


if __name__ == "__main__":
    with Window(sys.argv[1], "--example") as window:
        window.wait_for_text("Most of the")
        window.screenshot(FOLDER / "overview.png")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "tests/benchmark/workloads/minml", scratch, dirs_exist_ok=True)
        log = shutil.copy(ROOT / "tests/fixtures/minml-hc.eventlog", f"{scratch}/minml.eventlog")
        with Window(sys.argv[1], "--page", "time", log) as window:
            flame = window.find("Flame graph")
            window.click(window.find("lexNumber", "label"))
            window.hover(flame, 0.99, 0.99)
            window.screenshot(FOLDER / "time.png")
    with Window(sys.argv[1], "--example", "--page", "heap",
                environment={"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"}) as window:
        window.hover(window.find("Heap chart"), 0.3, 0.5)
        window.screenshot(FOLDER / "heap.png")
    with Window(sys.argv[1], "--page", "runtime",
                ROOT / "tests/fixtures/crawler-n2.eventlog") as window:
        window.wait(window.rows, "the pauses")
        window.click(window.find(window.rows()[0][0], "label"), times=2)
        window.press("s", "s", "s")
        window.hover(window.find("Time selection"), 1.05, 0.0)
        window.screenshot(FOLDER / "runtime.png")
    with Window(sys.argv[1], "--compare", EXAMPLE / "shop.eventlog",
                EXAMPLE / "shop-fixed.eventlog") as window:
        window.wait(window.rows, "the ranked functions")
        window.hover(window.find("Differential flame graph"), 0.99, 0.99)
        window.screenshot(FOLDER / "compare.png")
    with Window(sys.argv[1], ROOT / "tests/fixtures/snapshots/ghc912-2.snapshot.zst") as window:
        window.wait_for_text("The heap holds")
        window.activate("page", "'census'")
        window.click(window.find("Order", "label"), times=2)
        window.find("Shortest Path")
        window.hover(window.find("Details"), 0.5, 20.0)
        window.screenshot(FOLDER / "retainers.png")
