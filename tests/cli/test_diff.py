"""Comparing two runs, on constructed logs."""
from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, cost_centre, fixed,
                  heap_begin, ipe, log, sample, time_profile)
from product import FIXTURES, ScratchCase, cli, report

BEFORE = time_profile(["main;old"] * 300 + ["main;same"] * 100 + ["main;slower"] * 100)
# Its cost centres have other ids and lines.
AFTER = time_profile(["main;slower"] * 200 + ["main;same"] * 110 + ["main;fresh"] * 40)


def ticking(interval_ns, n_samples, label="work"):
    return log(block(GLOBAL, fixed(168, 0, "Q", interval_ns), cost_centre(1, label),
                     *[sample((i + 1) * interval_ns, [1]) for i in range(n_samples)]))


def heap(breakdown, sizes, *definitions):
    return log(block(GLOBAL, heap_begin(breakdown), *definitions, census(SECOND, sizes)))


def collections(count):
    return log(block(0, *[collection(i * SECOND, i * SECOND + MILLISECOND) for i in range(count)]))


def pick(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


class Diff(ScratchCase):
    def files(self, before, after):
        return [self.write(name, source) if isinstance(source, bytes) else source
                for name, source in [("before", before), ("after", after)]]

    def diff(self, before, after, *flags):
        first, second = self.files(before, after)
        return report("diff", second, "--limit=0", *flags, first)

    def test_functions_are_matched_by_name_ranked_and_judged(self):
        time = self.diff(BEFORE, AFTER)["time"]
        self.assertEqual(
            pick(time["rows"], "name", "before_ns", "after_ns", "significant", "status"),
            [("old", 300e6, 0, True, "vanished"), ("slower", 100e6, 200e6, True, "both"),
             ("fresh", 0, 40e6, True, "new"), ("same", 100e6, 110e6, False, "both")])
        self.assertEqual([time["before_unmatched_share"], time["after_unmatched_share"]],
                         [0.6, round(40 / 350, 4)])

    def test_the_edge_of_noise_is_three_deviations(self):
        # 47 / sqrt(247) is 2.99, and 48 / sqrt(248) is 3.05.
        for count, expected in [(147, False), (148, True)]:
            row, = self.diff(ticking(MILLISECOND, 100), ticking(MILLISECOND, count))["time"]["rows"]
            self.assertEqual(row["significant"], expected)

    def test_different_intervals_compare_in_time(self):
        found = self.diff(ticking(MILLISECOND, 900), ticking(3 * MILLISECOND // 2, 600))
        self.assertEqual(pick(found["time"]["rows"], "before_ns", "after_ns", "significant"),
                         [(900e6, 900e6, False)])
        self.assertEqual(pick(found["caveats"], "kind"), [("interval_ns",)])

    def test_shares_transforms_and_ranges(self):
        row, = self.diff(ticking(1000, 100), ticking(1000, 900), "--relative")["time"]["rows"]
        self.assertEqual([row["change"], row["significant"]], [0, False])
        merged = self.diff(BEFORE, AFTER, "--merge=old", "--merge=fresh")["time"]["rows"]
        self.assertEqual(pick(merged, "name", "change")[0], ("main", -260e6))

        path = self.write("a", BEFORE)
        halves = self.diff(path, path, "--before-to=350ms", "--after-from=351ms")["time"]["rows"]
        self.assertEqual(pick(halves, "name", "before_self", "after_self"),
                         [("old", 300, 0), ("slower", 0, 100), ("same", 50, 50)])

    def test_only_what_the_compiler_made_is_dropped_from_names(self):
        for before, after, n_rows in [("CAF:lvl_r3Xy", "CAF:lvl_r41a", 1), ("fold_rev", "fold", 2),
                                      ("sat_s3eG_info", "sat_s9Z_info", 1),
                                      ("Main_run_info", "Main_sum_info", 2)]:
            found = self.diff(ticking(1000, 1, before), ticking(1000, 1, after))
            self.assertEqual(len(found["time"]["rows"]), n_rows, before)
        found = self.diff(heap(7, {"text-2.0-a1B:Data.Text.Text": 8}),
                          heap(7, {"text-2.1.1-9cD:Data.Text.Text": 24}))
        self.assertEqual(pick(found["heap"]["rows"], "name", "change"),
                         [("Text", 16)])

    def test_info_tables_match_across_builds_and_collisions_add_up(self):
        before = heap(8, {"0x1": 100, "0x2": 200, "0x9": 100},
                      ipe(1, "sat_s1a_info", "f", "A.hs:1:1"),
                      ipe(2, "sat_s1b_info", "f", "A.hs:2:1"))
        after = heap(8, {"0x1": 70, "0x7": 10, "0x8": 20}, ipe(7, "sat_s7z_info", "f", "A.hs:9:1"))
        found = self.diff(before, after)["heap"]
        self.assertEqual(pick(found["rows"], "name", "before_bytes", "after_bytes"),
                         [("f (thunk)", 300, 10), ("<no source information>", 100, 90)])
        self.assertEqual([found["before_unmatched_share"], found["after_unmatched_share"]],
                         [0.25, 0.9])

    def test_what_was_recorded_differently_is_said(self):
        found = self.diff(FIXTURES / "hi-9.10.2.eventlog", FIXTURES / "ledger-torn.eventlog")
        self.assertIsNone(found["heap"])
        self.assertLessEqual({"ghc_version", "rts_flags", "capabilities", "breakdown", "complete"},
                             {caveat["kind"] for caveat in found["caveats"]})
        self.assertIsNone(self.diff(heap(7, {"a": 8}), heap(7, {"a": 8}), "--after-to=1ms")["heap"])
        untimed = FIXTURES / "hcb-9.2.8.eventlog"
        self.assertIsNone(self.diff(untimed, untimed, "--after-from=1ms")["heap"])
        self.assertIn("nothing of the same kind", cli(
            "diff", FIXTURES / "comma-9.0.2.prof", FIXTURES / "hi-9.10.2.hp", status=1).stderr)

    def test_a_log_equals_the_reports_of_its_own_run(self):
        for name, suffix, section in [("minml-time-json", "prof", "time"),
                                      ("ledger-leaky-hc", "hp", "heap"),
                                      ("ledger-leaky-hb", "hp", "heap"),
                                      ("hi-9.10.2", "hp", "heap")]:
            found = self.diff(FIXTURES / f"{name}.eventlog", FIXTURES / f"{name}.{suffix}")
            self.assertEqual({row["change"] for row in found[section]["rows"]}, {0}, name)
        found = self.diff(FIXTURES / "ledger-leaky-hc.eventlog", FIXTURES / "ledger-leaky-hc.prof")
        self.assertFalse(any(row["significant"] for row in found["time"]["rows"]))

    def test_thresholds(self):
        files = self.files(collections(10), collections(11))
        cli("diff", "--fail-above", "collections=10", *files)
        cli("diff", "--fail-above", "collections=0", *reversed(files))
        failed = cli("diff", "--fail-above=max_pause_ns=0", "--fail-above=collections=9.9%", *files,
                     status=3)
        self.assertIn("from 10 to 11", failed.stderr)
        self.assertIn("+10.0%", failed.stdout)
        cli("diff", "--fail-above=peak_bytes=5", *files, status=1)
        for mistake in ["speed=5", "collections", "collections=much", "collections=nan"]:
            cli("diff", "--fail-above", mistake, *files, status=2)

    def test_markdown_escapes_operators(self):
        files = self.files(ticking(1000, 50, "<|>"), ticking(1000, 150, "<|>"))
        self.assertIn("| \\<\\|\\> | 🔴 +100 µs | +200.0% | 50.0 µs | 150 µs | ",
                      cli("diff", "--markdown", *files).stdout)
