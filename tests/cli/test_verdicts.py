"""Many runs a side, the verdict and the gate, on constructed logs."""
import json
import random

from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, gauge, heap_begin, log,
                  marker, message, run, stop, strings, time_profile, variable)
from product import ScratchCase, cli, report


def timed(seconds, pause_ms=1, live=1 << 20, request_ms=None, flags=None):
    end = round(seconds * SECOND)
    events = [] if flags is None else [
        variable(30, 0, bytes(4) + strings("app", "+RTS", *flags.split()))]
    spans = [] if request_ms is None else [
        run(1, 1), message(2, "START a=b"), message(2 + request_ms * MILLISECOND, "STOP a=b"),
        stop(3 + request_ms * MILLISECOND, 1)]
    start = end // 2
    return log(block(0, marker(0, "start"), *spans,
                     collection(start, start + round(pause_ms * MILLISECOND)),
                     gauge(51, end, live), marker(end, "end")), block(GLOBAL, *events))


def diff(*arguments):
    return json.loads(cli("diff", "--json", *arguments).stdout)


def total(found, metric):
    return next(row for row in found["totals"] if row["metric"] == metric)


class Sides(ScratchCase):
    def side(self, name, logs):
        (self.folder / name).mkdir(exist_ok=True)
        for number, content in enumerate(logs, 1):
            self.write(f"{name}/run-{number}.eventlog", content)
        return self.folder / name

    def sides(self, before, after):
        return self.side("before", before), self.side("after", after)


class ManyRuns(Sides):
    def test_the_interval_is_students_with_the_drift_added(self):
        found = diff(*self.sides(map(timed, [9, 10, 11]), map(timed, [14, 15, 16])))
        time = total(found, "duration_ns")
        # Tables give 4.088 for 4 degrees of freedom at 1.5%. Both deviations are 1 s.
        margin = (4.088 * (2 / 3) ** 0.5 + 0.02 * 10) / 10
        self.assertEqual([found["before_runs"], found["after_runs"], found["outcome"]],
                         [3, 3, "worse"])
        self.assertEqual([time["before"], time["after"], time["significant"]], [10e9, 15e9, True])
        self.assertAlmostEqual(time["low"], 0.5 - margin, 3)
        self.assertAlmostEqual(time["high"], 0.5 + margin, 3)
        self.assertRegex(found["verdict"], r"^Worse: time \+50.0% \(10.0 s → 15.0 s\)")

    def test_one_run_a_side_says_what_it_cannot_tell(self):
        found = diff(*self.sides([timed(10)], [timed(12)]))
        time = total(found, "duration_ns")
        self.assertEqual([time["significant"], time["low"], found["outcome"]],
                         [None, None, "unchanged"])
        self.assertIn("One run a side cannot tell", found["verdict"])

    def test_by_simulation_few_false_alarms_and_a_fifth_is_found(self):
        dice = random.Random(22)

        def runs(slowdown):
            return [timed(slowdown * dice.lognormvariate(0, 0.04), dice.lognormvariate(1, 0.7),
                          dice.randrange(40 << 20, 50 << 20)) for _ in range(5)]

        def outcomes(slowdown, count):
            return [diff(*self.sides(runs(1), runs(slowdown)))["outcome"]
                    for _ in range(count)]

        self.assertGreaterEqual(outcomes(1, 100).count("unchanged"), 95)
        self.assertGreaterEqual(outcomes(1.2, 20).count("worse"), 19)

    def test_a_function_is_judged_by_its_spread_and_not_by_its_samples(self):
        def profiles(*pairs):
            return [time_profile(["main;wild"] * wild + ["main;calm;Data.Map.insert"] * calm)
                    for wild, calm in pairs]

        before, after = self.sides(profiles((100, 200), (900, 205), (500, 195)),
                                   profiles((1000, 600), (300, 610), (800, 590)))
        rows = {row["name"]: row
                for row in diff(before, after, "--sort=total")["time"]["rows"]}
        self.assertEqual([rows["wild"]["change"], rows["wild"]["significant"]], [200e6, False])
        self.assertEqual([rows["calm"][key] for key in
                          ["before_total_ns", "after_total_ns", "total_significant", "after_ns"]],
                         [200e6, 600e6, True, 0])
        self.assertEqual(list(rows)[0], "main")

    def test_a_band_that_some_runs_lack_counts_as_nothing_there(self):
        def heaps(*sizes):
            return [log(block(GLOBAL, heap_begin(7), census(SECOND, each))) for each in sizes]

        found = diff(*self.sides(
            heaps({"leak": 1000}, {"leak": 1000, "rare": 90}, {"leak": 1000}),
            heaps({"leak": 9000}, {"leak": 9000}, {"leak": 9000})))
        self.assertEqual([(row["name"], row["before_bytes"], row["significant"])
                          for row in found["heap"]["rows"]],
                         [("leak", 1000, True), ("rare", 30, False)])
        self.assertEqual([cause["name"] for cause in found["causes"]], ["leak"])

    def test_a_folder_has_one_kind_of_run(self):
        before, after = self.sides([timed(1), timed(1)], [timed(1)])
        for name in ["run-1.prof", "notes.txt", ".hidden.eventlog"]:
            self.write(f"before/{name}", b"something else")
        self.assertEqual(diff(before, after)["before_runs"], 2)
        self.write("before/run-3.eventlog", b"something else")
        self.assertIn("run-3.eventlog", cli("diff", before, after, status=1).stderr)
        self.assertIn("no runs", cli("diff", self.side("empty", []), after, status=1).stderr)

    def test_set_ups_are_named_by_the_flags_that_differ(self):
        folders = [self.side(f"s{i}", [timed(seconds, flags=f"-l -olrun{n} {flags}")
                                       for n in range(2)])
                   for i, (seconds, flags) in enumerate([(4, ""), (2, "-A64m"), (3, "-A8m -qg")])]
        found = diff(*folders)
        self.assertEqual([(row["name"], row["runs"], row["relative_change"])
                          for row in found["setups"]],
                         [("default", 2, None), ("-A64m", 2, -0.5), ("-A8m -qg", 2, -0.25)])
        self.assertIn("The fastest is “-A64m”", found["verdict"])

    def test_pauses_and_spans(self):
        found = diff(*self.sides([timed(2, 400, request_ms=500)], [timed(2, 20, request_ms=50)]))
        runtime = found["runtime"]
        self.assertEqual([runtime["pause_times"][-1][key] for key in ["metric", "before", "after"]],
                         ["max_ns", 400e6, 20e6])
        self.assertEqual([runtime["spans"][0][key]
                          for key in ["name", "before_p99_ns", "after_p99_ns"]],
                         ["a=b", 500e6, 50e6])
        self.assertEqual([runtime["before_gc_share"], found["outcome"]], [0.2, "better"])


class Gate(Sides):
    def first_line(self, *arguments, status):
        return cli(*arguments, status=status).stdout.splitlines()[0]

    def test_chance_does_not_fail_it(self):
        files = self.sides([timed(1, 5)], [timed(1.2, 15)])
        self.assertIn("Passed, but", self.first_line(
            "diff", "--fail-above=max_pause_ns=10", "--fail-above=duration_ns=5", *files, status=0))
        files = self.sides(map(timed, [1, 1.4, 0.8]), map(timed, [1.5, 0.9, 1.3]))
        cli("diff", "--fail-above=duration_ns=5", *files)

    def test_a_change_that_the_runs_support_does(self):
        files = self.sides(map(timed, [1, 1.01, 0.99]), map(timed, [1.2, 1.21, 1.19]))
        self.assertIn("Failed", self.first_line("diff", "--fail-above=duration_ns=15%", *files,
                                                status=3))
        self.assertIn("🟢 Passed", self.first_line("diff", "--markdown", *files,
                                                  "--fail-above=duration_ns=25", status=0))

    def test_budgets(self):
        path = self.write("run", timed(2, 30, 150 << 20, request_ms=80))
        for command in [["summary", path], ["diff", path, path]]:
            for limit, status in [("max_live_bytes=150MiB", 0), ("max_live_bytes=150MB", 3),
                                  ("pause:p99=30ms", 0), ("pause:max=0.029s", 3),
                                  ("span:a=b:median=80ms", 0), ("span:a=b:p90=79ms", 3),
                                  ("span:other:p90=1s", 1), ("max_live_bytes=5ms", 2),
                                  ("pause:p95=1s", 2), ("duration_ns=1MiB", 2)]:
                cli(*command, "--fail-above", limit, status=status)
        for limit, status in [("duration_ns=5%", 2), ("duration_ns=5", 2), ("collections=0", 3)]:
            cli("summary", path, "--fail-above", limit, status=status)
        self.assertIs(report("summary", path, "--fail-above=collections=1")["gate"]["passed"], True)

    def test_a_function(self):
        files = self.sides([time_profile(["main;>>=;A.go", "B.go"] * 100)],
                           [time_profile(["main;>>=;A.go"] * 300 + ["B.go"] * 100)])
        for limit, status in [("function:>>==50", 3), ("function:B.go=0", 0), ("function:go=5", 1),
                              ("function:Main.main=299ms", 3), ("function:lost=5", 1)]:
            cli("diff", "--fail-above", limit, *files, status=status)
