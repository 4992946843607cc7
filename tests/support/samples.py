"""The larger collection of real files that can lie beside the checkout. See docs/testing.md."""
import os
import unittest
from pathlib import Path

from product import thinned

SAMPLES = Path(os.environ["TKS_SAMPLES"])

needs_samples = unittest.skipUnless(SAMPLES.is_dir(), "there is no folder of samples")


def readme_rows():
    """Yields a file's path and its row, by column title, for each table row of each README."""
    for readme in sorted(SAMPLES.glob("*/README.md")):
        titles = []
        for line in readme.read_text().splitlines():
            cells = [cell.strip() for cell in line.split("|")[1:-1]]
            if cells and cells[0].startswith("`"):
                path = readme.parent / cells[0].split("`")[1]
                if not path.exists():
                    path = path.with_name(path.name + ".eventlog")
                if path.exists():
                    yield path, dict(zip(titles, cells))
            elif cells and "--" not in cells[0]:
                titles = cells


def check_each(case, check, items, at_least):
    """Runs `check` on each path or tuple as a subtest, and fails if there are too few."""
    items = [item if isinstance(item, tuple) else (item,) for item in items]
    case.assertGreaterEqual(len(items), at_least)
    for item in thinned(items):
        with case.subTest(item[0].name):
            check(*item)
