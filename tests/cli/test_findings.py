"""Each finding, where it must appear and where it must not, and the advice that its cause gets."""
import unittest
from struct import pack

from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, cost_centre, fixed, gauge,
                  heap_begin, log, marker, run, sample, stack_piece, stop, strings, variable)
from product import ScratchCase, report

KIB = 1 << 10
MIB = 1 << 20


def program(*flags, rts="rts_thr", nursery=4 * MIB, version="9.6.7"):
    return block(GLOBAL, variable(29, 0, pack(">I", 0) + f"GHC-{version} {rts}".encode()),
                 variable(30, 0, pack(">I", 0) + strings("app", "+RTS", *flags)),
                 fixed(52, 0, "IHQQQQ", 0, 2, 0, nursery, MIB, 4096), fixed(46, SECOND, "H", 0))


def pauses(*lengths_ms, live=None, **statistics):
    """Evenly spaced in a run of a second. With `live` they are major, and read those sizes."""
    events = b""
    for i, length in enumerate(lengths_ms):
        start = i * SECOND // len(lengths_ms)
        end = start + int(length * MILLISECOND)
        events += collection(start, end, int(live is not None), **statistics)
        events += gauge(51, end + 2, live[i]) if live else b""
    return events + collection(SECOND - 9, SECOND - 5, 1) + gauge(51, SECOND - 3, 40 * KIB)


def findings(*blocks):
    return {finding["kind"]: finding for finding in report("summary", log(*blocks))["findings"]}


def flags(*blocks):
    return {kind: finding["flag"] for kind, finding in findings(*blocks).items()}


def busy(n_busy, n_caps, leader=b"", until=SECOND):
    return [block(cap, leader if cap == 0 else marker(1, "here"),
                  *[run(MILLISECOND, cap + 1), stop(until, cap + 1)] * (cap < n_busy))
            for cap in range(n_caps)]


class CostlyCollections(unittest.TestCase):
    def test_minor_ones_call_for_a_larger_area_unless_it_is_large(self):
        minors = block(0, pauses(*[6] * 100, copied=MIB))
        self.assertIn("60.0% of the time, 600 ms",
                      findings(program(), minors)["gc-time"]["message"])
        self.assertEqual(flags(program(), minors), {"gc-time": "-A64m"})
        self.assertEqual(flags(program(nursery=64 * MIB), minors), {"gc-time": None})
        self.assertEqual(flags(program("-H1g"), minors), {"gc-time": None})
        self.assertEqual(flags(program(), block(0, pauses(*[2] * 100))), {})

    def test_data_that_lives_long_gets_no_flag(self):
        live = gauge(51, 1, 90 * MIB)
        self.assertEqual(flags(program(), block(0, live, pauses(*[6] * 100, copied=4 * MIB))),
                         {"gc-time": None})

    def test_major_ones_are_told_apart_by_what_brings_them_on(self):
        def majors(between, live=90 * MIB):
            starts = range(0, SECOND, SECOND // 10)
            return block(0, *[between(start) + collection(start + 50 * MILLISECOND,
                                                          start + 90 * MILLISECOND, 1, live)
                              + gauge(51, start + 91 * MILLISECOND, live) for start in starts])

        def works(start):
            return run(start, 1) + stop(start + 49 * MILLISECOND, 1) + gauge(49, start, start)

        def promotes(start):
            return works(start) + collection(start + 49000000, start + 49100000, 0, 60 * MIB)

        def rests(start):
            return run(start, 1) + stop(start + MILLISECOND, 1)

        self.assertEqual(flags(program(), majors(promotes)), {"gc-time": "-F4"})
        self.assertEqual(flags(program("-F4"), majors(promotes)), {"gc-time": None})
        self.assertEqual(flags(program(), majors(promotes, 8 * MIB)), {"gc-time": "-A64m"})
        self.assertEqual(flags(program(), majors(rests)), {"gc-time": "-I0"})
        self.assertIn("performGC", findings(program(), majors(works))["gc-time"]["message"])

    def test_censuses_are_overhead_and_hide_the_collector(self):
        censuses = block(GLOBAL, heap_begin(7), *[census(i * SECOND // 10 + 9, {"a": 8})
                                                  for i in range(10)])
        found = findings(program(), block(0, pauses(*[60] * 10, live=[8] * 10)), censuses)
        self.assertEqual(list(found), ["census-overhead"])
        self.assertIn("60.0% of the time, 600 ms", found["census-overhead"]["message"])


class Pauses(unittest.TestCase):
    def test_a_long_pause_is_found_beside_another(self):
        majors = block(0, pauses(1, 110, 100, 1, 1, live=[9 * MIB] * 5, copied=9 * MIB))
        self.assertRegex(findings(program(), majors)["long-pause"]["message"],
                         "major collection at 200 ms .* 110 ms, and copies 9.00 MiB")
        self.assertEqual(flags(program(), majors), {"long-pause": "--nonmoving-gc"})
        self.assertIn("-threaded", findings(program(rts="rts_v"), majors)["long-pause"]["message"])
        for unfit in [program("--nonmoving-gc"), program("-c"), program(version="8.6.5")]:
            self.assertEqual(flags(unfit, majors), {"long-pause": None})

    def test_a_shorter_one_has_to_dwarf_the_rest(self):
        self.assertIn("long-pause", findings(block(0, pauses(2, 1, 1, 50, *[1] * 6))))
        for lengths in [(1, 1, 1, 50, 20, *[1] * 5), (5, *[0.1] * 9), (1, 50)]:
            self.assertEqual(findings(block(0, pauses(*lengths))), {})

    def test_a_minor_one_calls_for_a_smaller_area_if_that_is_large(self):
        minors = block(0, pauses(120, 1, copied=30 * MIB))
        self.assertEqual(flags(program(nursery=64 * MIB), minors), {"long-pause": "-A4m"})
        self.assertEqual(flags(program(), minors), {"long-pause": None})


class Capabilities(unittest.TestCase):
    UNSHARED = pauses(*[2] * 100, copied=MIB, workers=4)

    def test_fewer_are_advised_only_if_they_wait_in_collections(self):
        self.assertEqual(flags(*busy(1, 4, self.UNSHARED)), {"idle-capabilities": "-N1"})
        self.assertEqual(flags(*busy(1, 4, pauses(1))), {"idle-capabilities": None})
        for n_busy in [0, 3]:
            self.assertEqual(flags(*busy(n_busy, 4, pauses(1))), {})

    def test_a_server_that_needs_all_of_them_in_bursts_keeps_them(self):
        self.assertEqual(flags(*busy(2, 2, pauses(1), until=SECOND // 5)), {})

    def test_busy_ones_that_share_no_work_should_not_collect_in_parallel(self):
        self.assertEqual(flags(*busy(4, 4, self.UNSHARED)), {"gc-waiting": "-qg"})
        shared = pauses(*[2] * 100, copied=MIB, workers=4, balanced=MIB // 2)
        self.assertEqual(flags(*busy(4, 4, shared)), {})

    def test_a_thread_that_is_slow_to_stop(self):
        waits = fixed(12, 1) + collection(SECOND // 2, SECOND // 2 + 9) + marker(SECOND, "end")
        self.assertIn("500 ms", findings(block(0, waits))["slow-stop"]["message"])

    def test_fizzled_sparks_are_the_cause_of_idle_ones(self):
        def sparks(created, fizzled):
            return self.UNSHARED + fixed(34, SECOND, "7Q", created, 0, 0, created - fizzled, 0,
                                         fizzled, 0)
        found = findings(program(), *busy(1, 4, sparks(1000, 900)))
        self.assertIn("900 of 1,000", found["fizzled-sparks"]["message"])
        self.assertNotRegex(str(found), r"-N\d?\b")
        self.assertEqual(flags(program(), *busy(1, 1, sparks(1000, 900)))["fizzled-sparks"], "-N")
        for counts in [(1000, 400), (10, 9)]:
            self.assertNotIn("fizzled-sparks", findings(*busy(1, 4, sparks(*counts))))


class Memory(unittest.TestCase):
    def test_residency_that_climbs_comes_first_and_takes_the_blame(self):
        def majors(sizes):
            return block(0, pauses(*[40] * 10, live=[size * MIB for size in sizes], copied=MIB))
        found = findings(program(), majors(range(10, 110, 10)))
        self.assertEqual(list(found), ["growing-residency", "gc-time"])
        self.assertRegex(found["growing-residency"]["message"], "10.0 MiB .* to 100 MiB .* -hT")
        self.assertIsNone(found["gc-time"]["flag"])
        for sizes in [[10, 50, *[90] * 8], range(100, 0, -10), [10, 50, 90] * 3 + [10]]:
            self.assertNotIn("growing-residency", findings(program(), majors(sizes)))

    def test_the_heap_is_far_larger_than_the_live_data(self):
        def sizes(heap, live):
            return block(0, gauge(50, 1, heap * MIB), pauses(1, 1, 1, live=[live * MIB] * 3))
        self.assertIn("800 MiB, but no major collection finds more than 20.0 MiB",
                      findings(program(), sizes(800, 20))["large-heap"]["message"])
        self.assertEqual(flags(program(), sizes(800, 20)), {"large-heap": None})
        self.assertEqual(flags(program(nursery=700 * MIB), sizes(800, 20)), {"large-heap": "-A32m"})
        for nursery, heap, live in [(4, 800, 300), (4, 20, 1), (64, 90, 2)]:
            self.assertEqual(flags(program(nursery=nursery * MIB), sizes(heap, live)), {})


class Overhead(ScratchCase):
    def test_a_flush_is_not_running(self):
        source = log(block(0, run(1, 1), opened=1, closed=100 * MILLISECOND),
                     block(0, stop(SECOND, 1), opened=400 * MILLISECOND, closed=SECOND))
        finding, = report("summary", source)["findings"]
        self.assertRegex(finding["kind"] + finding["message"], "flush-overhead.*30.0%.*300 ms")
        runtime = report("runtime", source)
        self.assertEqual([runtime["capabilities"][0][key] for key in ["running_ns", "flush_ns"]],
                         [700 * MILLISECOND - 1, 300 * MILLISECOND])
        self.assertEqual(runtime["threads"][0]["running_ns"], 700 * MILLISECOND - 1)

    def test_a_sampler_fills_the_log(self):
        def calls(status):
            return block(0, *[run(i * 10**5, 1) + stop(i * 10**5 + 9, 1, status)
                              for i in range(6000)], stack_piece(SECOND, [7]))
        self.assertEqual(flags(calls(6)), {"sampler-overhead": "-l-s"})
        self.assertEqual(flags(calls(3)), {})

    def test_lost_ticks_are_told_and_are_no_change(self):
        def ticks(every, n_seconds=2):
            times = range(1, 1000 * n_seconds + 2, every)
            return log(block(GLOBAL, fixed(168, 0, "Q", MILLISECOND), cost_centre(1, "load"),
                             *[sample(time * MILLISECOND, [1]) for time in times]))
        self.assertAlmostEqual(report("summary", ticks(2))["time"]["lost_tick_share"], 0.5, 2)
        self.assertAlmostEqual(report("top", ticks(4))["lost_tick_share"], 0.75, 2)
        self.assertEqual([len(report("summary", ticks(n))["findings"]) for n in [1, 2]], [0, 1])
        for after, is_significant in [(ticks(2), False), (ticks(2, 1), True)]:
            difference = report("diff", self.write("after", after), self.write("before", ticks(1)))
            self.assertEqual(difference["time"]["rows"][0]["significant"], is_significant)
            self.assertEqual([row["kind"] for row in difference["caveats"]], ["lost_tick_share"])
