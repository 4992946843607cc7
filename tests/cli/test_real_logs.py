"""Real logs give the figures of GHC's own reports."""
import unittest
from collections import Counter

from ghc_reports import check_hp, check_json_prof, check_stats, read_hp
from product import FIXTURES, report, rows


class RealLogs(unittest.TestCase):
    def test_gc_figures_equal_rts_s(self):
        for stats in FIXTURES.glob("*.stats"):
            with self.subTest(stats.name):
                check_stats(self, stats.with_suffix(".eventlog"), stats)

    def test_heap_equals_hp(self):
        for name in ["ledger-leaky-hc", "ledger-leaky-hb", "hi-9.10.2", "hcb-9.2.8"]:
            with self.subTest(name):
                check_hp(self, FIXTURES / f"{name}.eventlog", FIXTURES / f"{name}.hp")

    def test_time_equals_json_prof(self):
        check_json_prof(self, FIXTURES / "minml-time-json.eventlog",
                        FIXTURES / "minml-time-json.prof")

    def test_program_facts(self):
        summary = report("summary", FIXTURES / "ledger-leaky-hc.eventlog")
        self.assertEqual(
            [summary[key] for key in ["format", "program", "ghc_version", "capabilities"]],
            ["eventlog", "ledger-threaded", "9.0.2", 1])
        self.assertTrue(summary["rts_flags"].startswith("-l -P -hc -i0.02 -A4m"))
        self.assertEqual(summary["time"]["interval_ns"], 1_000_000)
        self.assertEqual(summary["heap"]["period_ns"], 20_000_000)

    def test_a_stack_bucket_is_named_as_in_the_hp_file(self):
        first = rows("heap", FIXTURES / "ledger-leaky-hc.eventlog")[0]
        self.assertEqual([first["name"], first["module"]],
                         ["postLazy/main.post/ingest/main", "Ledger.Account"])

    def test_biographical_censuses_are_at_their_true_times(self):
        log = FIXTURES / "ledger-leaky-hb.eventlog"
        begins = [event for event in report("events", log) if event["id"] == 166]
        totals = [census.total() for census in read_hp(log.with_suffix(".hp"))]
        peak = begins[totals.index(max(totals))]
        self.assertLess(peak["sample_time"], peak["time_ns"])
        self.assertEqual(report("heap", log)["peak_time_ns"], peak["sample_time"])

    def test_a_biography_filter_gives_no_times_or_rates(self):
        heap = report("heap", FIXTURES / "hcb-9.2.8.eventlog")
        self.assertIsNone(heap["peak_time_ns"])
        self.assertEqual({row["growth_bytes_per_s"] for row in heap["rows"]}, {None})

    def test_a_tear_costs_one_census_and_becomes_no_figure(self):
        censuses = read_hp(FIXTURES / "ledger-torn.hp")
        summary = report("summary", FIXTURES / "ledger-torn.eventlog")
        self.assertEqual(summary["heap"]["censuses"], len(censuses) - 1)
        self.assertEqual(summary["heap"]["peak_bytes"], max(map(Counter.total, censuses)))
        self.assertEqual([problem["offset"] for problem in summary["problems"]], [189_988])
        self.assertFalse(summary["complete"])

    def test_a_second_header_continues_the_log(self):
        summary = report("summary", FIXTURES / "stream-9.0.2.eventlog")
        self.assertEqual([summary["events"], summary["gc"]["collections"]], [161 + 159, 7 + 8])
        self.assertTrue(summary["complete"])
