"""Figures of constructed logs, whose right values follow from how they were made."""
import unittest

from logs import (GLOBAL, SECOND, block, census, collection, cost_centre, fixed, gauge,
                  heap_begin, log, marker, sample, time_profile)
from product import cli, report, rows


def costs(source, *flags):
    return {row["name"]: (row["self"], row["total"]) for row in rows("top", source, *flags)}


class Time(unittest.TestCase):
    PROFILE = time_profile(["main;f", "main;f", "main;g;f", "main", "", "GC", "IDLE", "SYSTEM"])

    def test_self_and_total(self):
        self.assertEqual(costs(self.PROFILE, "--builtins", "none"),
                         {"f": (3, 3), "main": (1, 4), "g": (0, 1), "MAIN": (1, 5)})

    def test_which_built_ins_count(self):
        totals = [report("top", self.PROFILE, *flags)["total"]
                  for flags in [["--builtins=all"], [], ["--builtins=none"]]]
        self.assertEqual(totals, [8, 7, 5])

    def test_a_programs_own_gc_is_no_built_in(self):
        self.assertIn("GC", costs(time_profile(["GC.GC"]), "--builtins", "none"))

    def test_recursion_counts_once(self):
        self.assertEqual(costs(time_profile(["f;g;f;g"]))["f"], (0, 1))

    def test_rows_fall_by_self_and_stop_at_the_limit(self):
        profile = time_profile([f"f{i}" for i in range(30) for _ in range(i + 1)])
        self.assertEqual([row["self"] for row in report("top", profile)["rows"]],
                         list(range(30, 10, -1)))

    def test_a_stack_at_the_depth_cap_is_not_a_child_of_main(self):
        deep = [f"f{i}" for i in range(255)]
        self.assertEqual(costs(time_profile([";".join(deep), ";".join(deep[:254])]))["<truncated>"],
                         (0, 1))

    def test_late_and_missing_definitions(self):
        data = log(block(GLOBAL, sample(0, [7, 8]), cost_centre(7, "late")))
        self.assertEqual(set(costs(data)), {"MAIN", "late", "<cost centre 8>"})


class Ranges(unittest.TestCase):
    LOG = log(block(GLOBAL, *[sample(t * SECOND, []) for t in range(1, 11)]),
              block(0, marker(SECOND, "end early"), marker(3 * SECOND - 1, "start here"),
                    marker(5 * SECOND + 1, "end late")))

    def total(self, *flags):
        return report("top", self.LOG, *flags)["total"]

    def test_both_ends_are_included(self):
        self.assertEqual(self.total("--from", "2s", "--to", "4000ms"), 3)
        self.assertEqual(self.total("--from", "2.000000001s"), 8)

    def test_the_end_marker_is_the_first_after_the_start(self):
        self.assertEqual(self.total("-s", "start", "-e", "end"), 3)
        self.assertEqual(self.total("--end", "end"), 1)

    def test_missing_markers(self):
        self.assertIn("No marker", cli("top", "-s", "x", "-", stdin=self.LOG, status=1).stderr)
        self.assertIn("runs to the end", cli("top", "-e", "x", "-", stdin=self.LOG).stderr)

    def test_events_follow_the_range_and_the_limit(self):
        events = report("events", self.LOG, "--from", "6s", "--limit", 2)
        self.assertEqual([event["time_ns"] for event in events], [6 * SECOND, 7 * SECOND])


class Heap(unittest.TestCase):
    LOG = log(block(GLOBAL, heap_begin(7),
                    census(1 * SECOND, {"flat": 500, "grows": 100}),
                    census(2 * SECOND, [("flat", 300), ("grows", 200), ("flat", 200),
                                        ("once", 450)]),
                    census(5 * SECOND, {"flat": 500, "grows": 500})))

    def test_peaks_and_repeated_labels(self):
        heap = report("heap", self.LOG)
        self.assertEqual([heap[key] for key in ["breakdown", "peak_bytes", "peak_time_ns"]],
                         ["-hT", 1150, 2 * SECOND])
        self.assertEqual([(r["name"], r["peak_bytes"], r["at_peak_bytes"]) for r in heap["rows"]],
                         [("flat", 500, 500), ("grows", 500, 200), ("once", 450, 450)])

    def test_the_mean_is_weighted_by_time_and_growth_is_a_slope(self):
        self.assertEqual([(row["name"], row["mean_bytes"], round(row["growth_bytes_per_s"]))
                          for row in rows("heap", self.LOG, "--sort", "growth")],
                         [("grows", 300, 100), ("flat", 500, 0), ("once", 225, -35)])

    def test_buckets_are_keyed_by_the_whole_stack(self):
        data = log(block(GLOBAL, heap_begin(1), cost_centre(1, "a"), cost_centre(2, "b"),
                         cost_centre(3, "CAF", "Lib"), census(1, {(1, 2): 3, (3, 2): 2, (): 1})))
        self.assertEqual([row["name"] for row in rows("heap", data)], ["b/a", "b/Lib.CAF", "MAIN"])


class Collections(unittest.TestCase):
    LOG = log(block(0, collection(100, 130, copied=5), gauge(49, 131, 1000), fixed(9, 200),
                    fixed(10, 290), gauge(49, 291, 1500)),
              block(1, fixed(9, 101), fixed(10, 129), gauge(49, 131, 10),
                    collection(200, 270, generation=1, copied=7), gauge(49, 291, 30)))

    def figures(self, source, *flags):
        gc = report("summary", source, *flags)["gc"]
        return [gc[key] for key in ["collections", "major_collections", "elapsed_ns",
                                    "max_pause_ns", "copied_bytes", "allocated_bytes"]]

    def test_only_the_leader_counts_and_allocation_is_per_capability(self):
        self.assertEqual(self.figures(self.LOG), [2, 1, 100, 70, 12, 1530])

    def test_a_range_takes_differences(self):
        self.assertEqual(self.figures(self.LOG, "--from", "150ns"), [1, 1, 70, 70, 7, 520])

    def test_before_statistics_spans_are_merged(self):
        data = log(block(0, fixed(9, 10), fixed(10, 30)),
                   block(1, fixed(9, 20), fixed(10, 40), fixed(9, 50), fixed(10, 55)),
                   changes={53: None})
        self.assertEqual(self.figures(data), [2, None, 35, 30, None, None])

    def test_absent_sections_are_null(self):
        summary = report("summary", log(block(0, marker(1, "a"))))
        self.assertEqual([summary[key] for key in ["time", "stacks", "heap", "gc", "program"]],
                         [None] * 5)

    def test_the_start_date_is_that_of_time_zero(self):
        data = log(block(GLOBAL, fixed(43, 60 * SECOND, "IQI", 1, 86400 + 60, 0)))
        self.assertEqual(report("summary", data)["started"], "1970-01-02T00:00:00Z")
