"""Sampled stacks fold to the expected files, and .prof files give their README's figures."""
import re
import unittest

from ghc_reports import check_flat_table, number
from product import cli, folded, report, rows
from samples import SAMPLES, check_each, needs_samples, readme_rows

REPORTS = [path for path in sorted(SAMPLES.glob("**/*.prof")) if "hr" not in path.stem.split("-")]


@needs_samples
class SampleTrees(unittest.TestCase):
    def test_sampled_stacks_fold_exactly(self):
        def check(expected):
            log = expected.with_suffix(".eventlog")
            if log.stem == "pre-ca11":
                self.assertIn("pre-release", cli("top", log, status=1).stderr)
                return
            self.assertEqual(cli("export", "folded", "--raw-names", log).stdout,
                             expected.read_text())
            self.assertNotRegex(cli("export", "folded", log).stdout, r" (block|sat)_\w+_info")

            samples = [line.split("\t") for line in
                       expected.with_suffix(".samples.tsv").read_text().splitlines()[1:]]
            for flag, column in [("--thread", 1), ("--capability", 2)]:
                lane = samples[0][column]
                self.assertEqual(sum(folded(log, flag, lane).values()),
                                 sum(sample[column] == lane for sample in samples))
        check_each(self, check, SAMPLES.glob("*/*.folded"), 10)

    def test_reports_add_up_to_the_totals_that_they_state(self):
        def check(prof):
            text = prof.read_text()
            self.assertTrue(report("summary", prof)["complete"])
            for weight, pattern in [("time", r'(?:\(|"total_ticks": *)(\d+)(?: ticks|,)'),
                                    ("alloc", r'total.alloc"? ?[=:] *([\d,]*\d)')]:
                top = report("top", prof, "--builtins=all", "--weight", weight)
                self.assertEqual(top["total"], number(pattern, text))
            if not text.startswith("{"):
                check_flat_table(self, prof)
        check_each(self, check, REPORTS, 25)

    def test_the_costliest_cost_centres_in_the_readme(self):
        def check(log, cell):
            found = {f"{row['module']}.{row['name']}": row
                     for row in rows("top", log.with_suffix(".prof"), "--builtins=all")[:8]}
            for name, cost, is_share in re.findall(r"`(\S+)` ([\d.]*\d)(%?)", cell):
                own = round(found[name]["self_share"] * 100, 1) if is_share else found[name]["self"]
                self.assertEqual(own, float(cost), name)
        check_each(self, check, [(log, row["`.prof`"]) for log, row in readme_rows()
                                 if "ticks" in row.get("`.prof`", "")], 9)
