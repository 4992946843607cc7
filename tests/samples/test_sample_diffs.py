"""The ledger's leak and its fix, compared."""
import re
import unittest

from product import report
from samples import SAMPLES, check_each, needs_samples

PAIRS = [(SAMPLES / f"{before}.eventlog", SAMPLES / f"{after}.eventlog") for before, after in [
    ("recorded/ledger-leaky-time", "recorded/ledger-fixed-time"),
    ("recorded/ledger-leaky-hc", "recorded/ledger-fixed-hc"),
    ("modern/ledger-before-hi", "modern/ledger-after-hi")]]


def diff(before, after):
    return report("diff", after, "--limit=0", before)


def changes(found, sign=1):
    return [(row["name"], row["module"], sign * row["change"], row.get("significant"))
            for section in ["time", "heap"] if found[section] for row in found[section]["rows"]]


@needs_samples
class SampleDiffs(unittest.TestCase):
    def test_the_leak_ranks_first(self):
        for pair in PAIRS[1:]:
            first = diff(*pair)["heap"]["rows"][0]
            self.assertRegex(first["name"], "^postLazy")
            self.assertLess(first["change"], -10_000_000)

    def test_real_changes_lead_and_noise_is_marked(self):
        rows = diff(*PAIRS[0])["time"]["rows"]
        self.assertEqual([(row["name"], row["significant"]) for row in rows[:3]],
                         [("GC", True), ("postStrict", True), ("postLazy", True)])
        self.assertEqual([(row["before_self"], row["after_self"], row["significant"])
                          for row in rows if row["name"] == "csvLine"], [(156, 147, False)])

    def test_swapping_only_flips_signs(self):
        check_each(self, lambda before, after: self.assertEqual(
            changes(diff(before, after)), changes(diff(after, before), -1)), PAIRS, 3)

    def test_a_run_against_itself_shows_no_change(self):
        def check(path):
            found = diff(path, path)
            self.assertFalse([change for change in changes(found) if change[2] or change[3]])
            self.assertFalse([total for total in found["totals"] if total["relative_change"]])
        paths = [*SAMPLES.glob("*/*.eventlog"), *SAMPLES.glob("*/*.hp"), *SAMPLES.glob("*/*.prof")]
        check_each(self, check, [path for path in paths
                                 if not re.search(r"killed-early|hr.*prof$", path.name)], 90)
