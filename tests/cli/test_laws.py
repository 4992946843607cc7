"""Laws that hold for any range of any log, tried on seeded ranges; and damage that breaks them."""
import csv
import io
import random
import unittest

from logs import MILLISECOND, SECOND, block, collection, fixed, gauge, log, marker, run, stop
from product import FIXTURES, ScratchCase, cli, folded, report

LOGS = [FIXTURES / f"{name}.eventlog" for name in
        ["crawler-n2", "ledger-leaky-hc", "minml-time-json", "stream-9.0.2"]]
ADDITIVE = {"gc": ["collections", "major_collections", "allocated_bytes", "copied_bytes"],
            "time": ["samples"], "heap": ["censuses"], "sparks": ["total", "fizzled"]}
STATES = ["running_ns", "gc_working_ns", "gc_waiting_ns", "flush_ns", "idle_ns"]
MIB = 1 << 20


def between(start, end):
    return f"--from={start}ns", f"--to={end}ns"


def runtime(source, *flags):
    return report("runtime", source, "--limit=0", *flags)


def pick_ranges(source, count):
    """Triples of times, most of which fall within a pause or just before it."""
    dice = random.Random(source.name)
    pauses = runtime(source)["pauses"]

    def pick():
        pause = dice.choice(pauses[:40])
        return pause["time_ns"] + dice.randrange(-pause["duration_ns"] // 2, pause["duration_ns"])
    return [sorted(max(pick(), 1) for _ in range(3)) for _ in range(count)]


class Laws(ScratchCase):
    def for_each_range(self, check, count=4):
        for source in LOGS:
            for times in pick_ranges(source, count):
                with self.subTest(source.name, times=times):
                    check(source, *times)

    def test_parts_never_exceed_their_whole(self):
        def check(source, start, end, _):
            whole = report("summary", source, *between(start, end))["duration_ns"]
            found = runtime(source, *between(start, end))
            gc = found["gc"]
            self.assertLessEqual(whole, end - start)
            self.assertEqual(gc["elapsed_ns"] + gc["mutator_ns"], whole)
            self.assertLessEqual(gc["max_pause_ns"], gc["elapsed_ns"])
            for rows, key in [(gc["generations"], "elapsed_ns"), (found["pauses"], "duration_ns")]:
                self.assertEqual(sum(row[key] for row in rows), gc["elapsed_ns"])
            for cap in found["capabilities"]:
                self.assertEqual(sum(cap[state] for state in STATES), whole)
            for thread in found["threads"]:
                self.assertLessEqual(sum(ns for key, ns in thread.items() if key.endswith("_ns")),
                                     end - start)
            for span in found["spans"] or []:
                self.assertLessEqual(span["gc_ns"], span["total_ns"])
        self.for_each_range(check)

    def test_halves_add_up(self):
        def check(source, start, middle, end):
            ranges = [between(start, end), between(start, middle), between(middle + 1, end)]
            whole, *halves = [report("summary", source, *flags) for flags in ranges]
            for section, keys in ADDITIVE.items():
                for key in keys * bool(whole[section]):
                    self.assertEqual(sum(half[section][key] for half in halves),
                                     whole[section][key])
            self.assertAlmostEqual(sum(half["gc"]["elapsed_ns"] for half in halves),
                                   whole["gc"]["elapsed_ns"], delta=1)
            whole, *halves = [sum(row["total_ns"] for row in runtime(source, *flags)["spans"] or [])
                              for flags in ranges]
            self.assertAlmostEqual(sum(halves), whole, delta=99)
        self.for_each_range(check)

    def test_a_slice_equals_its_range(self):
        def check(source, start, middle, end):
            piece = self.folder / "piece.eventlog"
            for flags in [between(start, end), between(middle, end)]:
                cli("slice", *flags, "-o", self.folder / "next.eventlog",
                    piece if flags != between(start, end) else source)
                (self.folder / "next.eventlog").replace(piece)
                ours, theirs = report("summary", piece), report("summary", source, *flags)
                for key in ["duration_ns", "gc", "time", "sparks", "complete"]:
                    if ours[key] is not None:
                        self.assertEqual(ours[key], theirs[key], key)
                ours, theirs = runtime(piece), runtime(source, *flags)
                for key in ["pause_times", "capabilities"]:
                    self.assertEqual(ours[key], theirs[key], key)
                self.assertEqual(*[{span["name"]: span["total_ns"] for span in side["spans"] or []
                                    if span["total_ns"]} for side in [ours, theirs]])
        self.for_each_range(check)

    def test_a_run_against_itself_shows_no_change(self):
        def check(source, start, _, end):
            found = report("diff", source, source, "--limit=0", *between(start, end))
            self.assertEqual({row["relative_change"] for row in found["totals"]}, {0})
            for section in filter(None, [found["time"], found["heap"]]):
                self.assertFalse([row for row in section["rows"]
                                  if row["change"] or row.get("significant")])
        self.for_each_range(check, 2)

    def test_text_json_and_exports_agree(self):
        def check(source, start, _, end):
            flags = between(start, end)
            found = report("summary", source, *flags)
            self.assertRegex(cli("summary", source, *flags).stdout,
                             f"Productivity +{100 * found['gc']['productivity']:.0f}|"
                             f"Productivity +{int(100 * found['gc']['productivity'])}")
            table = cli("export", "csv", "--table=pauses", source, *flags).stdout
            self.assertEqual(sum(int(row["duration_ns"])
                                 for row in csv.DictReader(io.StringIO(table))),
                             found["gc"]["elapsed_ns"])
            if found["time"]:
                self.assertEqual(sum(folded(source, "--builtins=all", *flags).values()),
                                 found["time"]["samples"])
        self.for_each_range(check, 2)


class Coverage(unittest.TestCase):
    def test_a_range_within_one_pause_is_all_collecting(self):
        source = log(block(0, marker(0, "start"), collection(SECOND, 3 * SECOND, 1)))
        gc = report("summary", source, "--from=1.5s", "--to=2s")["gc"]
        self.assertEqual([gc[key] for key in ["collections", "elapsed_ns", "productivity"]],
                         [0, SECOND // 2, 0])

    def test_a_late_log_counts_from_its_first_event(self):
        events = [gauge(49, 60 * SECOND, 900 * MIB), collection(61 * SECOND, 62 * SECOND),
                  gauge(49, 64 * SECOND, 907 * MIB)]
        found = report("summary", log(block(0, *events)))
        self.assertEqual([found["duration_ns"], found["gc"]["productivity"],
                          found["gc"]["allocated_bytes"]], [4 * SECOND, 0.75, 7 * MIB])
        slow_start = report("summary", log(block(0, fixed(0, 59 * SECOND, "I", 1), *events)))
        self.assertEqual(slow_start["gc"]["allocated_bytes"], 907 * MIB)

    def test_a_gap_is_not_covered(self):
        found = report("summary", log(block(0, run(0, 1), stop(SECOND, 1)))
                       + log(block(0, collection(9 * SECOND, 10 * SECOND - 1))))
        self.assertEqual([found["duration_ns"], found["gc"]["productivity"]], [2 * SECOND, 0.5])


class Damage(unittest.TestCase):
    def test_an_impossible_figure_is_a_problem_and_is_not_shown(self):
        def source(allocated=(9, 18, 27), heap=30, live=5, copied=1, start=200, fizzled=10):
            return log(block(0, marker(0, "start"), collection(100, 150, 1, MIB),
                             *[gauge(49, i * MILLISECOND, size * MIB)
                               for i, size in enumerate(allocated, 1)],
                             gauge(50, 160, 20 * MIB), gauge(50, 360, heap * MIB),
                             gauge(51, 160, 4 * MIB), gauge(51, 360, live * MIB),
                             fixed(34, 400, "7Q", 10, 0, 0, 0, 0, fizzled, 0)),
                       block(1, collection(start, 300, 1, copied * MIB)))
        self.assertTrue(report("summary", source())["complete"])
        huge = 1 << 30
        for damage, key, right in [
                ({"allocated": (9, 18, huge)}, "allocated_bytes", 18 * MIB),
                ({"allocated": (9, 1800, 27)}, "allocated_bytes", 27 * MIB),
                ({"allocated": (9, 18, 2)}, "allocated_bytes", 18 * MIB),
                ({"heap": huge}, "max_heap_bytes", 20 * MIB),
                ({"live": 900}, "max_live_bytes", 4 * MIB), ({"copied": 900}, "copied_bytes", MIB),
                ({"start": 120}, "elapsed_ns", 50), ({"fizzled": huge}, "collections", 2)]:
            with self.subTest(damage):
                found = report("summary", source(**damage))
                self.assertEqual([len(found["problems"]), found["gc"][key]], [1, right])
                self.assertLessEqual((found["sparks"] or {}).get("fizzled", 0), 10)
