"""Every sample eventlog gives the figures of its README and of GHC's reports."""
import re
import unittest
from collections import Counter

from ghc_reports import check_hp, check_json_prof, check_stats, number, read_hp
from product import cli, report
from samples import SAMPLES, check_each, needs_samples, readme_rows

DAMAGED = re.compile("kill|torn|fork|-part")
UNREADABLE_STACKS = ["pre-ca11", "v0.4-edge"]


def whole_logs_with(suffix):
    for path in sorted(SAMPLES.glob(f"*/*{suffix}")):
        log = path.with_suffix(".eventlog")
        if log.exists() and not DAMAGED.search(log.name):
            yield log, path


@needs_samples
class SampleLogs(unittest.TestCase):
    def test_every_log_opens_and_only_damaged_ones_have_problems(self):
        def check(log):
            if log.stem == "ledger-killed-early":
                self.assertIn("no events", cli("summary", log, status=1).stderr)
                return
            summary = report("summary", log)
            self.assertEqual(summary["complete"], not DAMAGED.search(log.name)
                             and log.stem not in UNREADABLE_STACKS)
            self.assertEqual(cli("events", log).stdout.count("\n"), summary["events"])
            if summary["gc"]:
                self.assertEqual(report("runtime", log)["gc"], summary["gc"])
        logs = [*SAMPLES.glob("**/*.eventlog"), *SAMPLES.glob("**/*.eventlog.zst")]
        check_each(self, check, logs, 80)

    def test_counts_in_the_readmes(self):
        def check(log, row):
            summary = report("summary", log)
            text = " | ".join(row.values())
            self.assertEqual(summary["events"], number(r"([\d,]+)", row["Events"]))
            if re.fullmatch(r"[\d.]+", row.get("GHC", "")) and summary["ghc_version"]:
                self.assertEqual(summary["ghc_version"], row["GHC"])
            if row.get("Samples"):
                total, built_in = (int(n.replace(",", ""))
                                   for n in re.findall(r"[\d,]+", row["Samples"]))
                self.assertEqual(summary["time"]["samples"], total)
                self.assertEqual(report("top", log, "--builtins=none")["total"], total - built_in)
            if samples := number(r"(?:ghc-events: |\| )(\d+) (?:time )?samples", text):
                self.assertEqual(summary["time"]["samples"], samples)
            if not DAMAGED.search(log.name) or "ghc-events: 31 GCs" in text:
                if censuses := number(r"(\d+) census", text):
                    self.assertEqual(summary["heap"]["censuses"], censuses)
                if not re.search("restart|stream|maze-deep", log.name):
                    if collections := number(r"([\d,]+) GCs", text):
                        self.assertEqual(summary["gc"]["collections"], collections)
            if collections := number(r"the log ([\d,]+)", text):
                self.assertEqual(summary["gc"]["collections"], collections)
        check_each(self, check, [(path, row) for path, row in readme_rows()
                                 if re.match("[1-9]", row.get("Events", ""))], 70)

    def test_gc_figures_equal_rts_s(self):
        pairs = [(log, stats) for log, stats in whole_logs_with(".stats")
                 if log.stem not in ("maze-deep-time", "restart-9.12.1")]
        check_each(self, lambda log, stats: check_stats(self, log, stats), pairs, 35)

    def test_heap_equals_hp(self):
        check_each(self, lambda log, hp: check_hp(self, log, hp), whole_logs_with(".hp"), 18)

    def test_time_equals_json_prof(self):
        pairs = [(log, prof) for log, prof in whole_logs_with(".prof")
                 if prof.read_text().startswith("{")]
        check_each(self, lambda log, prof: check_json_prof(self, log, prof), pairs, 4)

    def test_the_heavily_torn_log(self):
        log = SAMPLES / "modern/torn-9.0.2.eventlog"
        summary = report("summary", log)
        self.assertEqual([summary["heap"]["censuses"], summary["heap"]["peak_bytes"],
                          summary["time"]["samples"], len(summary["problems"]),
                          sum(problem["bytes_lost"] for problem in summary["problems"])],
                         [107, 6_902_576, 27_571, 18, 894])
        self.assertIn(6_902_576, map(Counter.total, read_hp(log.with_suffix(".hp"))))
