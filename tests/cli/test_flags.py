"""A flag is obeyed or refused. Each is tried on each command, and must change what it writes."""
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from logs import (GLOBAL, SECOND, block, census, collection, cost_centre, fixed, gauge, heap_begin,
                  log, marker, message, run, sample, stop, strings, variable)
from product import CLI, ScratchCase, cli, report, thinned

VALUES = {
    "from": "2.5s", "to": "2.5s", "start": "third", "end": "second", "limit": "1", "at": "1s",
    "source": "heap", "weight": "alloc", "builtins": "none", "dialect": "a", "capability": "1",
    "thread": "1", "focus": "parse", "focus-subtree": "main;parse", "merge": "parse",
    "collapse": "parse", "collapse-module": "Lib", "collapse-recursion": "parse", "drop": "lex",
    "group-by": "module", "module": "Lib", "sort": "name", "search": "lex", "like": "lex",
    "bands": "1", "pin": "lex", "hide": "lex", "isolate": "lex", "include": "second",
    "exclude": "second", "kind": "GC_*", "before-from": "2.5s", "before-to": "2.5s",
    "after-from": "2.5s", "after-to": "2.5s", "fail-above": "collections=-50", "table": "totals",
    "width": "500", "height": "300", "chart": "lines", "y-axis": "5000", "limit-detailed": "1",
    "colour-scheme": "set1", "executable": "missing", "ipedb": "missing", "colour-by": "package",
    "collapse-package": "containers",
}
# These say where output goes, name a default, or act only on what this log lacks.
UNTRIED = {"help", "output", "compare", "strict", "show-environment", "no-aggregation", "mine",
           "not-mine"}
NEUTRAL_TO_SELF = ["collapse-recursion"]
TABLES = ["functions", "heap", "series", "suspects", "pauses", "threads", "summary", "memory",
          "markers", "problems", "events"]


def make_log(scale):
    stacks = [(1, 2, 3), (1, 2, 3, 2), (1, 4), (5,), (1, 2, 3, 6), (1, 7, 8)]
    seconds = range(1, 13)
    names = dict(zip(seconds, ["first", "second", "third"]))
    return log(
        block(GLOBAL, variable(30, 0, bytes(4) + strings("/bin/app", "secret")), heap_begin(1),
              fixed(168, 0, "Q", 1000), cost_centre(1, "main"), cost_centre(4, "zip"),
              cost_centre(2, "parse", "Lib", "/home/ada/Lib.hs:1:1"),
              cost_centre(3, "$wlex", "Lib"),
              cost_centre(5, "GC", "GC", "<built-in>"), cost_centre(6, "peek", "Lib"),
              cost_centre(7, "$winsert", "Data.Map"), cost_centre(8, "balance", "Data.Map"),
              *[event for s in seconds for event in [
                  *[sample(s * SECOND, stack, i % 2) for i, stack in enumerate(stacks)
                    for _ in range(1 + i * scale + (i + 1) * s % 7)],
                  census(s * SECOND, {(1, 4): scale * s << 22, (1, 2, 3): s << 21,
                                      (1, 2): (13 - s) << 18, (1, 7): s << 22})]]),
        block(0, *[event for s in seconds for event in [
            run(s * SECOND - SECOND // 2, s % 2 + 1),
            message(s * SECOND - SECOND // 2, f"note {s}"),
            marker(s * SECOND - 70, names.get(s, "later")), stop(s * SECOND - 60, s % 2 + 1),
            collection(s * SECOND - 50, s * SECOND + s, 1), gauge(49, s * SECOND + 20, s << 30),
            gauge(51, s * SECOND + 20, scale * s << 23), gauge(50, s * SECOND + 20, s << 26)]]))


def flags_of(command):
    return sorted(set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", cli(command, "--help").stdout, re.M))
                  - UNTRIED)


class Flags(ScratchCase):
    def setUp(self):
        super().setUp()
        self.logs = [self.write(f"{scale}.eventlog", make_log(scale)) for scale in (1, 2)]

    def assert_none_is_ignored(self, command, n_files=1, but=()):
        def outcome(flag=None):
            given = [] if flag is None else [f"--{flag}", VALUES[flag]] if flag in VALUES \
                else [f"--{flag}"]
            result = subprocess.run([CLI, *command.split(), *given, "-o", "-",
                                     *self.logs[:n_files]], capture_output=True)
            self.assertIn(result.returncode, [0, 1, 2, 3] if flag else [0], result.stderr)
            # cairo numbers its surfaces as it likes.
            return result.returncode, re.sub(rb"surface\d+", b"", result.stdout)

        flags = thinned(flag for flag in flags_of(command.split()[0]) if flag not in but)
        with ThreadPoolExecutor(2) as pool, self.subTest(command):
            plain = outcome()
            self.assertEqual([flag for flag, result in zip(flags, pool.map(outcome, flags))
                              if result == plain], [])

    def test_reports(self):
        for command in ["summary", "top", "heap", "runtime", "events", "slice"]:
            self.assert_none_is_ignored(command)
        self.assert_none_is_ignored("diff", 2, but=NEUTRAL_TO_SELF)

    def test_exports(self):
        for format in ["folded", "pprof", "trace", "html", "flame", "heap-chart", "chart-json",
                       "thumbnail"]:
            self.assert_none_is_ignored(f"export {format}", but=["json"] * (format == "chart-json"))
        self.assert_none_is_ignored("export speedscope", but=["per-capability"])

    def test_tables(self):
        for table in TABLES:
            self.assert_none_is_ignored(f"export csv --table={table}")

    def test_comparisons(self):
        for format in ["html", "flame", "heap-chart", "csv", "csv --table=heap"]:
            self.assert_none_is_ignored(f"export {format} --compare", 2, but=NEUTRAL_TO_SELF)

    def test_a_marker_is_looked_for_within_the_range(self):
        events = report("events", self.logs[0], "--from=5.5s", "--start=later", "--end=later",
                        "--kind=USER_MARKER")
        self.assertEqual([event["time_ns"] for event in events], [6 * SECOND - 70, 7 * SECOND - 70])

    def test_a_range_outside_the_run(self):
        for command in ["summary", "top", "heap", "runtime", "events", "slice", "export html"]:
            self.assertIn("outside the run", cli(*command.split(), "--from=13s", "-o", "-",
                                                 self.logs[0], status=1).stderr)
        cli("diff", "--after-from=13s", *self.logs, status=1)


class Gate(ScratchCase):
    def judge(self, before, after, *flags, status):
        return cli("diff", "--fail-above=allocated_bytes=5", *flags, self.write("before", before),
                   self.write("after", after), status=status).stderr

    def allocating(self, *amounts):
        return log(*[block(0, marker(s * SECOND, "m"), gauge(49, s * SECOND, amount))
                     for s, amount in enumerate(amounts, 1)])

    def test_a_run_that_was_killed_never_passes(self):
        whole, heavy = self.allocating(10, 100), self.allocating(10, 200, 900)
        self.judge(whole, whole, status=0)
        self.assertIn("after is damaged", self.judge(whole, heavy[:-120], status=1))
        self.assertIn("before is damaged", self.judge(heavy[:-120], whole, status=1))
        self.assertIn("exceeded", self.judge(whole, heavy[:-10], status=3))

    def test_nor_does_a_range_with_nothing_in_it(self):
        whole = self.allocating(10, 100)
        self.assertIn("too short", self.judge(whole, whole, "--from=1.1s", "--to=1.2s", status=1))
        self.judge(whole, whole, "--from=5s", status=1)
        self.judge(whole, whole, "--end=done", status=1)

    def test_it_cannot_be_narrowed_to_a_function(self):
        self.assertIn("--focus does not apply",
                      self.judge(make_log(1), make_log(1), "--focus=lex", status=2))
