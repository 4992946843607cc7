"""Retakes the pictures in docs/screenshots. It needs ImageMagick.

    PYTHONPATH=tests/support /usr/bin/python3 tests/window/screenshots.py PATH-TO-THUNKSCOPE
"""
import sys
from pathlib import Path

from desktop import Window

FOLDER = Path(__file__).resolve().parents[2] / "docs/screenshots"

if __name__ == "__main__":
    with Window(sys.argv[1], "--example") as window:
        flame = window.find("Flame graph")
        window.click(window.find("lexNumber", "label"))
        window.hover(flame, 0.99, 0.99)
        window.screenshot(FOLDER / "time.png")
    with Window(sys.argv[1], "--example", "--page", "heap",
                environment={"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"}) as window:
        window.hover(window.find("Heap chart"), 0.3, 0.5)
        window.screenshot(FOLDER / "heap.png")
    with Window(sys.argv[1], FOLDER.parents[1] / "tests/fixtures/crawler-n2.eventlog") as window:
        window.wait(window.rows, "the pauses")
        window.click(window.find(window.rows()[0][0], "label"), times=2)
        window.press("s", "s", "s")
        window.hover(window.find("Time selection"), 1.05, 0.0)
        window.screenshot(FOLDER / "runtime.png")
    with Window(sys.argv[1], "--example", "--page", "compare") as window:
        window.click(window.find("Two Ranges of This Run"))
        window.wait(window.rows, "the ranked functions")
        window.hover(window.find("Differential flame graph"), 0.99, 0.99)
        window.screenshot(FOLDER / "compare.png")
