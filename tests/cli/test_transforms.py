"""The flags that reshape a tree, and folded output. tests/unit has the transforms' properties."""
import unittest

from logs import time_profile
from product import cli, folded, report, rows

PROFILE = time_profile(["main;Lib.a;Lib.b;go", "main;go;step;go", "main;go", "GC"], caps=2)


def stacks(*flags):
    return {stack.replace("MAIN.MAIN;", "").replace("Main.", ""): weight
            for stack, weight in folded(PROFILE, "--builtins=none", *flags).items()}


class Transforms(unittest.TestCase):
    def test_each_flag(self):
        cases = {
            ("--focus", "go"): {"go": 2, "go;step;go": 1},
            ("--focus-subtree", "MAIN.MAIN;main;Main.go"): {"go": 1, "go;step;go": 1},
            ("--merge", "Main.go"): {"main": 1, "main;Lib.a;Lib.b": 1, "main;step": 1},
            ("--collapse", "main"): {"main": 3},
            ("--collapse-module", "Lib"): {"main;Lib;go": 1, "main;go": 1, "main;go;step;go": 1},
            ("--collapse-recursion", "go"): {"main;Lib.a;Lib.b;go": 1, "main;go": 2},
            ("--drop", "step"): {"main;Lib.a;Lib.b;go": 1, "main;go": 1},
            ("--capability", "1"): {"main;go;step;go": 1},
            ("--per-capability", "--focus=go", "--collapse=go"):
                {"capability 0;go": 2, "capability 1;go": 1},
        }
        for flags, expected in cases.items():
            with self.subTest(flags):
                self.assertEqual(stacks(*flags), expected)

    def test_they_apply_in_order(self):
        self.assertEqual(sum(stacks("--drop=step", "--merge=step").values()), 2)
        self.assertEqual(sum(stacks("--merge=step", "--drop=step").values()), 3)

    def test_top_takes_them_too(self):
        self.assertEqual(report("top", PROFILE, "--focus", "Lib.a")["total"], 1)

    def test_what_cannot_be_answered_is_an_error(self):
        for flags, cause in [(["--focus=typo"], "typo"), (["--per-thread"], "not their thread"),
                             (["--weight=alloc"], ".prof"), (["--source=stacks"], "stack-profiler"),
                             (["--capability=7"], "capability 7")]:
            self.assertIn(cause, cli("export", "folded", *flags, "-", stdin=PROFILE,
                                     status=1).stderr)

    def test_grouping_counts_a_stack_once(self):
        for grouping, name in [("module", "Lib"), ("file", "Lib.hs")]:
            row = next(r for r in rows("top", PROFILE, "--group-by", grouping) if r["name"] == name)
            self.assertEqual([row["self"], row["total"]], [0, 1])

    def test_search(self):
        top = report("top", PROFILE, "--search", r"^lib\.|step$")
        self.assertEqual([top["matched"], {row["name"] for row in top["rows"]}],
                         [2, {"a", "b", "step"}])
        cli("top", "--search", "(", "-", stdin=PROFILE, status=2)

    def test_folded_lines_are_sorted_by_their_bytes(self):
        lines = list(folded(time_profile(["a;z", "a", "a b", "a-b;c", "a~", "", "a:"])))
        self.assertEqual(lines, sorted(lines))
        self.assertEqual(len(lines), 7)
