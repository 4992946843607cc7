"""Searching the runtime's flags of real programs."""
import json

from ghc import build, needs_ghc
from product import ScratchCase, cli


@needs_ghc
class Tune(ScratchCase):
    def tune(self, *flags, count=60):
        result = cli("tune", "--json", *flags, "--", build("Churn", "-rtsopts"), count)
        self.assertIn("many times", result.stderr.splitlines()[0])
        return json.loads(result.stdout)

    def test_less_memory_is_found_and_rows_are_ranked(self):
        found = self.tune("--goal=memory", "--budget=20s", count=5)
        sizes = [row["max_heap_bytes"] for row in found["rows"]]
        usual, = [row for row in found["rows"] if row["flags"] == ""]
        self.assertEqual(sizes, sorted(sizes))
        self.assertLess(sizes[0], usual["max_heap_bytes"])
        self.assertEqual(found["best"], found["rows"][0]["flags"])
        self.assertFalse([row for row in found["rows"] if "-N" in row["flags"]], "not threaded")

    def test_a_program_that_hardly_allocates_keeps_the_default(self):
        found = self.tune("--goal=pause", "--budget=0.3s", count=0)
        self.assertIn("-A1m", [row["flags"].split()[-1] for row in found["rows"] if row["flags"]])
        self.assertLess(max(row["max_pause_ns"] for row in found["rows"]), 10**9)

    def test_the_text_ends_with_the_line_to_paste(self):
        text = cli("tune", "--goal=memory", "--", build("Churn", "-rtsopts"), 5).stdout
        self.assertRegex(text, r"(?s)Set-ups.*default.*lower left.*\*.*beats the default"
                         r".*\+RTS -\S+.* -RTS.*-with-rtsopts=")

    def test_a_run_beyond_the_budget_is_stopped(self):
        program = build("Churn", "-rtsopts")
        result = cli("tune", "--budget=200ms", "--", program, 10**9, status=1)
        self.assertIn("longer than the budget", result.stderr)

    def test_what_cannot_be_tuned_is_explained(self):
        for command, cause in [([build("Churn", "-rtsopts"), 1, 2], "no such option"),
                               ([build("Churn"), 1], "-rtsopts"),
                               (["sh", "-c", "true"], "not the Haskell program"),
                               (["./missing"], "no such program")]:
            self.assertIn(cause, cli("tune", "--", *command, status=1).stderr)
        cli("tune", status=2)
        cli("tune", "--goal=speed", "--", "true", status=2)
