"""Each finding about the runtime, where it must appear and where it must not."""
import unittest

from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, fixed, gauge, heap_begin,
                  log, marker, run, stop)
from product import report

MIB = 1 << 20


def pauses(*lengths_ms):
    """One each 100 ms, in a run of a second."""
    return b"".join(collection(i * 100 * MILLISECOND, int((i * 100 + length) * MILLISECOND))
                    for i, length in enumerate(lengths_ms)) + marker(SECOND, "end")


class Findings(unittest.TestCase):
    def check(self, kind, text, true_of, *false_of):
        def messages(source):
            return [finding["message"] for finding in report("summary", source)["findings"]
                    if finding["kind"] == kind]

        message, = messages(true_of)
        self.assertIn(text, message)
        for source in false_of:
            self.assertEqual(messages(source), [])

    def test_gc_takes_most_of_the_run(self):
        censuses = block(GLOBAL, heap_begin(7), census(SECOND, {"a": 8}))
        self.check("gc-time", "60.0% of the time, 600 ms", log(block(0, pauses(*[60] * 10))),
                   log(block(0, pauses(*[45] * 10))), log(block(0, pauses(*[60] * 10)), censuses))

    def test_one_pause_dwarfs_the_rest(self):
        self.check("long-pause", "lasts 50.0 ms, and no other more than 2.00 ms",
                   log(block(0, pauses(2, 1, 1, 50, *[1] * 6))),
                   log(block(0, pauses(1, 1, 1, 50, 20, *[1] * 5))),
                   log(block(0, pauses(5, *[0.1] * 9))), log(block(0, pauses(1, 50))))

    def test_capabilities_sit_idle(self):
        def with_busy(n_busy):
            return log(*[block(cap, pauses(1) if cap == 0 else marker(1, "here"),
                               *[run(MILLISECOND, cap + 1), stop(SECOND, cap + 1)] * (cap < n_busy))
                         for cap in range(4)])
        self.check("idle-capabilities", "1.0 of 4", with_busy(1), with_busy(3), with_busy(0))

    def test_most_sparks_fizzle(self):
        def sparks(created, fizzled):
            return log(block(0, fixed(34, SECOND, "7Q", created, 0, 0, created - fizzled, 0,
                                      fizzled, 0)))
        self.check("fizzled-sparks", "900 of 1,000", sparks(1000, 900), sparks(1000, 400),
                   sparks(10, 9))

    def test_the_heap_is_far_larger_than_the_live_data(self):
        def sizes(heap, live):
            return log(block(0, pauses(1), *[gauge(50, i, heap * MIB) + gauge(51, i, live * MIB)
                                             for i in range(3)]))
        self.check("large-heap", "800 MiB, but no major collection finds more than 20.0 MiB",
                   sizes(800, 20), sizes(800, 300), sizes(20, 1))
