"""Pauses, capabilities, threads, sparks and spans, on logs whose answers are known."""
import random
import unittest
from collections import Counter

from logs import (GLOBAL, block, collection, fixed, log, marker, message, run, stop, thread_label,
                  wake)
from product import FIXTURES, cli, report

MVAR, FINISHED, STM = 7, 5, 12


def runtime(source, *flags):
    return report("runtime", source, "--limit=0", *flags)


def pick(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


class Pauses(unittest.TestCase):
    # Capability 0 asks at 100. Capability 1 stops at 110, and 2 only at 180.
    LOG = log(block(2, run(0, 30), thread_label(1, 30, "slow"), stop(180, 30), fixed(9, 182),
                    fixed(21, 200), fixed(20, 230), fixed(22, 280), fixed(10, 310)),
              block(0, run(0, 10), stop(98, 10, 1), fixed(12, 100), collection(190, 300, 1, 4096),
                    run(320, 10), stop(400, 10, 1), fixed(11, 402), collection(405, 415)),
              block(1, run(0, 20), stop(110, 20)))

    def test_the_wait_is_apart_and_names_the_last_to_stop(self):
        self.assertEqual(
            pick(runtime(self.LOG)["pauses"], "time_ns", "duration_ns", "wait_ns", "generation",
                 "copied_bytes", "last_capability", "last_thread", "last_thread_label"),
            [(190, 110, 90, 1, 4096, 2, 30, "slow"), (405, 10, 3, 0, 0, 0, 10, None)])

    def test_a_helper_waits_except_while_it_has_work(self):
        self.assertEqual(
            pick(runtime(self.LOG)["capabilities"], "running_ns", "gc_working_ns", "gc_waiting_ns",
                 "idle_ns"), [(178, 120, 93, 25), (110, 0, 0, 306), (180, 30, 98, 108)])

    def test_percentiles_and_histogram(self):
        times = runtime(log(block(0, *[collection(i * 1000, i * 1001) for i in range(1, 101)])))
        self.assertEqual([times["pause_times"][key] for key in
                          ["count", "total_ns", "median_ns", "p90_ns", "p99_ns", "max_ns"]],
                         [100, 5050, 50, 90, 99, 100])
        self.assertEqual(pick(times["pause_times"]["histogram"], "up_to_ns", "count"),
                         [(1, 1), (2, 1), (5, 3), (10, 5), (20, 10), (50, 30), (100, 50)])

    def test_doubled_syncs_of_the_nonmoving_collector_count_once(self):
        phases = [(200, 10), (201, 30), (202, 40), (202, 41), (200, 45), (201, 46), (203, 50),
                  (203, 51), (204, 60), (205, 65)]
        source = log(block(GLOBAL, *[fixed(id, time, *["I", 0] * (id == 201))
                                     for id, time in phases]), block(0, collection(1, 2)),
                     changes={200: 0, 201: 4, 202: 0, 203: 0, 204: 0, 205: 0})
        self.assertEqual(runtime(source)["nonmoving"], {
            "syncs": 1, "sync_ns": 10, "max_sync_ns": 10, "mark_ns": 20, "sweep_ns": 5})


class Threads(unittest.TestCase):
    def test_blocked_until_woken_and_then_ready(self):
        source = log(block(1, wake(25, 7, 0), run(50, 7), stop(60, 7, STM), marker(100, "end")),
                     block(0, fixed(0, 5, "I", 7), run(10, 7), stop(20, 7, MVAR), wake(30, 7, 0),
                           run(31, 8), stop(33, 8, FINISHED)))
        keys = ["id", "running_ns", "ready_ns", "mvar_ns", "stm_ns"]
        self.assertEqual(pick(runtime(source)["threads"], *keys),
                         [(7, 20, 25, 10, 40), (8, 2, 0, 0, 0)])
        self.assertEqual(pick(runtime(source, "--from=35ns", "--to=55ns")["threads"], *keys),
                         [(7, 5, 15, 0, 0)])

    def test_runs_across_blocks_out_of_order_and_unclosed(self):
        source = log(block(0, stop(90, 9), run(100, 1), stop(110, 1), run(120, 2)),
                     block(0, stop(150, 2), run(160, 3), marker(165, "last")),
                     block(1, run(50, 4), stop(70, 4)), block(1, run(10, 4), stop(15, 4)))
        self.assertEqual(pick(runtime(source)["threads"], "id", "running_ns"),
                         [(2, 30), (4, 25), (1, 10), (3, 5)])

    def test_random_schedules_in_random_blocks(self):
        for seed in range(5):
            generator = random.Random(seed)
            blocks, expected = [], Counter()
            for cap in range(3):
                events, time = [], 0
                for _ in range(700):
                    thread = cap + 3 * generator.choice([1, 2, 99, 70_000, 10**9])
                    start = time + generator.choice([0, 1, 300, 10**5, 10**10])
                    time = start + generator.choice([0, 2, 70_000, 10**8])
                    events += [run(start, thread), stop(time, thread)]
                    expected[thread] += max(0, min(time, 10**12) - max(start, 10**11))
                cuts = [0, *sorted(generator.sample(range(1400), 12)), 1400]
                blocks += [(i + generator.random(), block(cap, *events[first:end]))
                           for i, (first, end) in enumerate(zip(cuts, cuts[1:]))]
            result = runtime(log(*[data for _, data in sorted(blocks)]), "--from=100", "--to=1000")
            self.assertEqual(dict(pick(result["threads"], "id", "running_ns")), expected)
            self.assertEqual(sum(row["running_ns"] for row in result["capabilities"]),
                             expected.total())

    def test_a_hundred_thousand_threads(self):
        source = log(*[block(0, *[run(10 * i, i) + stop(10 * i + 1 + (i == 777), i, FINISHED)
                                  for i in range(first, first + 20_000)])
                       for first in range(1, 100_000, 20_000)])
        result = cli("runtime", "--limit=1", "-", stdin=source).stdout
        self.assertRegex(result, r"777 +2 ns\n +99,999 more rows")


class Spans(unittest.TestCase):
    def test_each_thread_closes_its_own(self):
        source = log(block(0, run(0, 1), message(10, "START a"), stop(11, 1), run(12, 2),
                           message(20, "START a"), stop(21, 2), collection(22, 26), run(30, 2),
                           message(50, "STOP a"), message(51, "START b"), stop(52, 2)),
                     block(1, run(27, 1), message(28, "STOP a"), message(29, "STOP b"),
                           message(60, "STOP b"), message(61, "START c"), message(62, "STARTLE"),
                           message(63, "STOP d")))
        self.assertEqual(
            pick(runtime(source)["spans"], "name", "count", "total_ns", "max_ns", "gc_ns",
                 "unclosed"),
            [("a", 2, 48, 30, 8, 0), ("b", 1, 9, 9, 0, 0), ("c", 0, 0, None, 0, 1)])

    def test_a_real_log_against_its_events(self):
        path = FIXTURES / "crawler-n2.eventlog"
        totals = Counter()
        for event in report("events", path, "--kind=USER_MSG"):
            verb, _, name = event["text"].partition(" ")
            totals[name] += {"START": -1, "STOP": 1}.get(verb, 0) * event["time_ns"]
        self.assertEqual(dict(pick(runtime(path)["spans"], "name", "total_ns")), +totals)


class Absence(unittest.TestCase):
    def test_what_the_log_lacks_is_null(self):
        result = runtime(log(block(0, run(1, 1), stop(2, 1))))
        self.assertEqual([result[key] for key in ["pauses", "sparks", "spans", "gc"]], [None] * 4)

    def test_a_file_without_any_says_how_to_record_it(self):
        self.assertIn("+RTS -l", cli("runtime", FIXTURES / "hi-9.10.2.hp", status=1).stderr)
