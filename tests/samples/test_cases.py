"""The inputs beside the samples that were once misread, with the values that their README gives."""
import unittest

from product import cli, report, rows
from samples import SAMPLES

CASES = SAMPLES.parent / "cases"


@unittest.skipUnless(CASES.is_dir(), "there is no folder of cases")
class Misread(unittest.TestCase):
    def test_stacks_of_release_0_5(self):
        self.assertEqual(cli("export", "folded", "--raw-names",
                             CASES / "stacks-0.5.eventlog.zst").stdout,
                         (SAMPLES / "modern/stacks-0.4-minml.folded").read_text())

    def test_which_are_complete(self):
        for name, is_complete in {
                "stacks-0.5.eventlog.zst": True, "empty-label.prof": True, "job-newline.hp": True,
                "ticky-report.ticky": True, "stale-tail.prof": False, "forked-heap.hp": False,
                "second-json.prof": False, "census-above-live.eventlog": False}.items():
            self.assertEqual(report("summary", CASES / name)["complete"], is_complete, name)

    def test_figures(self):
        self.assertEqual(report("top", CASES / "stale-tail.prof")["total"], 78)
        self.assertIn((None, "E.hs:6:25-43", 238),
                      [(row["name"], row["location"], row["total"])
                       for row in rows("top", CASES / "empty-label.prof")])
        counters = rows("ticky", CASES / "ticky-report.ticky")
        self.assertEqual((len(counters), counters[0]["entries"], counters[0]["allocs_bytes"]),
                         (5, 2000000, 48000024))

    def test_two_compilers_give_one_heap(self):
        heap = report("diff", CASES / "hT-9.14.hp", "--limit=0", CASES / "hT-9.12.hp")["heap"]
        self.assertEqual({(row["status"], row["change"]) for row in heap["rows"]}, {("both", 0)})

    def test_spans_of_each_dialect(self):
        for file, name, count, total_ns in [
                ("ghc-passes.eventlog.zst", "Simplifier", 7, 5438730586),
                ("ghc-passes.eventlog.zst", "NCG", 897, 3038597204),
                ("span-subscripts.eventlog", "checkout", 4, 100000000),
                ("otel-spans.eventlog", "typecheck", 2, 40000000)]:
            self.assertIn((name, count, total_ns),
                          [(row["name"], row["count"], row["total_ns"])
                           for row in report("runtime", "--limit=0", CASES / file)["spans"]])
        self.assertEqual(report("summary", CASES / "ghc-passes.eventlog.zst")["markers"], 0)

    def test_the_planted_hot_spots_explain_the_change(self):
        diff = report("diff", CASES / "orders-after.eventlog.zst", "--limit=0",
                      CASES / "orders-before.eventlog.zst")
        self.assertEqual([cause["name"] for cause in diff["causes"][:2]],
                         ["canonical", "customers"])
        self.assertAlmostEqual(diff["causes"][0]["change"], -1.45e9, delta=1e7)
        load, = (row for row in diff["time"]["rows"] if row["name"] == "load")
        self.assertFalse(load["total_significant"])

    def test_two_servers_are_compared_by_pauses_and_spans(self):
        runtime = report("diff", CASES / "server-nonmoving.eventlog.zst",
                         CASES / "server-default.eventlog.zst")["runtime"]
        self.assertAlmostEqual(runtime["pause_times"][-1]["before"], 543e6, delta=1e6)
        self.assertLess(runtime["spans"][0]["after_max_ns"], runtime["spans"][0]["before_max_ns"])

    def test_leaks_and_advice(self):
        def advice(name):
            return {row["kind"]: row["flag"] for row in report("summary", CASES / name)["findings"]}
        first = report("heap", CASES / "lazy-fields-hi.eventlog")["suspects"][0]
        self.assertRegex(first["location"], "Stats.hs:9:28-66$")
        self.assertEqual([row["name"] for row in
                          report("heap", CASES / "lazy-fields-hT.eventlog")["suspects"][:2]],
                         ["THUNK", "(:)"])
        found = advice("lazy-fields-A64m.eventlog")
        self.assertIn("-hT", found["growing-residency"])
        self.assertIsNone(found["gc-time"])
        self.assertEqual(advice("server-default.eventlog.zst"),
                         {"gc-time": "-A64m", "long-pause": "--nonmoving-gc"})
        self.assertIn("flush-overhead", advice("flush-time.eventlog"))
