"""The filters of the events command."""
import unittest

from logs import GLOBAL, block, log, marker, message, run, stop
from product import cli, report

SOURCE = log(block(0, run(1, 7), message(2, "Parse a"), stop(3, 7), run(6, 8)),
             block(1, run(4, 7), marker(5, "parse b")), block(GLOBAL, message(7, "done")))


def times(*flags):
    return [event["time_ns"] for event in report("events", SOURCE, *flags)]


class EventFilters(unittest.TestCase):
    def test_each_filter(self):
        self.assertEqual(times("--kind=run-thread"), [1, 4, 6])
        self.assertEqual(times("--kind=*_THREAD", "--kind=58"), [1, 3, 4, 5, 6])
        self.assertEqual(times("--capability=1"), [4, 5])
        self.assertEqual(times("--thread=7"), [1, 3, 4])
        self.assertEqual(times("--search=parse"), [2, 5])
        self.assertEqual(times("--search=Parse|done"), [2, 7])

    def test_filters_combine_and_the_limit_counts_what_passes(self):
        self.assertEqual(times("--thread=7", "--thread=8", "--capability=0", "--kind=1"), [1, 6])
        self.assertEqual(times("--capability=1", "--limit=1"), [4])

    def test_mistakes(self):
        for flag in ["--thread=main", "--capability=-1", "--search=("]:
            cli("events", flag, "-", stdin=SOURCE, status=2)
        self.assertIn("No event", cli("events", "--kind=RUN_TREAD", "-", stdin=SOURCE).stderr)
