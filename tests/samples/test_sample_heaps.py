"""Heap profiles, leaks and ticky counters of the samples."""
import re
import unittest

from ghc_reports import check_hp, read_hp, sizes_by_census, sizes_in_hp
from product import report, rows
from samples import SAMPLES, check_each, needs_samples


def suspects(log):
    return report("heap", log)["suspects"]


@needs_samples
class SampleHeaps(unittest.TestCase):
    def test_every_hp_file_is_read_whole(self):
        paths = [path for path in SAMPLES.glob("**/*.hp") if read_hp(path)]
        check_each(self, lambda path: check_hp(self, path, path), paths, 25)

    def test_each_census_kept_from_a_torn_log_is_in_its_hp_file(self):
        def check(log):
            remaining = iter(sizes_in_hp(log.with_suffix(".hp")))
            self.assertTrue(all(census in remaining for census in sizes_by_census(log)))
        check_each(self, check, SAMPLES.glob("*/*torn*.eventlog"), 2)

    def test_the_first_suspect_is_the_known_leak(self):
        for breakdown, name in [("hc", "^postLazy/"), ("closure-type", "^THUNK_1_1$"),
                                ("hy", "^Account$")]:
            log, = SAMPLES.glob(f"*/ledger-leaky-{breakdown}.eventlog")
            self.assertRegex(suspects(log)[0]["name"], name)
        first = suspects(SAMPLES / "modern/ledger-before-hi.eventlog")[0]
        self.assertEqual([first["name"], first["location"]],
                         ["postLazy (thunk)", "./Ledger/Account.hs:19:42-49"])

    def test_the_fixed_program_has_no_suspect(self):
        logs = [*SAMPLES.glob("*/ledger-fixed-h*.eventlog"),
                *SAMPLES.glob("*/minml-h*.eventlog"),
                SAMPLES / "modern/ledger-after-hi.eventlog",
                SAMPLES / "public/eventlog2html/ghc.eventlog"]
        check_each(self, lambda log: self.assertEqual(suspects(log), []), logs, 5)

    def test_ticky_counters_equal_the_ticky_report(self):
        log = SAMPLES / "modern/ledger-ticky.eventlog"
        printed = re.findall(r"^ +(\d{6,}) +(\d+) +\d+ +\d+ ",
                             log.with_suffix(".ticky").read_text(), re.MULTILINE)
        # The log's last sample comes before the program's last steps, which only the report has.
        self.assertEqual(sorted((row["entries"], row["allocs_bytes"])
                                for row in rows("ticky", log) if row["entries"] >= 100_000),
                         sorted((int(entries), int(allocs)) for entries, allocs in printed))
