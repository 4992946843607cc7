"""Leak suspects, regrouping, bands, markers and ticky counters, on constructed logs."""
import random
import re
import statistics
import unittest
from struct import pack

from logs import (GLOBAL, SECOND, block, census, cost_centre, fixed, gauge, heap_begin, ipe, log,
                  marker, message, strings, variable)
from product import FIXTURES, cli, folded, report, rows

KIB = 1024
MIB = KIB * KIB
BY_COST_CENTRE, BY_CLOSURE_TYPE, BY_INFO_TABLE = 1, 7, 8


def heap_log(n_censuses, *more_blocks, **shapes):
    """A census each second. A shape gives its bucket's bytes from the census's index."""
    return log(block(GLOBAL, heap_begin(BY_CLOSURE_TYPE),
                     *[census((i + 1) * SECOND, {name: int(shape(i)) for name, shape in
                                                 shapes.items() if shape(i) is not None})
                       for i in range(n_censuses)]), *more_blocks)


def suspects(source, *flags):
    return [suspect["name"] for suspect in report("heap", source, *flags)["suspects"]]


def peaks(source, *flags):
    return {row["name"]: row["peak_bytes"] for row in rows("heap", source, *flags)}


class Suspects(unittest.TestCase):
    def test_shapes_that_are_no_leak(self):
        noise = [random.Random(i).randrange(20 * MIB) for i in range(200)]
        for name, shape in dict(
                flat=lambda i: 500 * MIB, start_up=lambda i: min(i, 20) * MIB,
                cache=lambda i: min(i, 130) * MIB, memo=lambda i: (1 - 0.98**i) * 90 * MIB,
                sawtooth=lambda i: (i % 25) * MIB, two_teeth=lambda i: (i % 100) * MIB,
                noisy=lambda i: 90 * MIB + noise[i], step=lambda i: (1 + 50 * (i > 120)) * MIB,
                falling=lambda i: (200 - i) * MIB, spike=lambda i: (1 + 80 * (i == 199)) * MIB,
                early_phase=lambda i: (i if i < 70 else 1) * MIB).items():
            self.assertEqual(suspects(heap_log(200, **{name: shape})), [])

    def test_a_band_that_takes_over_or_is_trivial_is_none(self):
        self.assertEqual(suspects(heap_log(50, old=lambda i: (50 - i) * MIB,
                                           new=lambda i: 1.2 * i * MIB)), [])
        self.assertEqual(suspects(heap_log(50, rest=lambda i: 35 * MIB,
                                           small=lambda i: i * 4 * KIB)), [])
        everything = {f"type{n}": lambda i: (9 + i) * MIB for n in range(8)}
        self.assertEqual(suspects(heap_log(50, **everything)), [])

    def test_a_leak_beside_a_large_noisy_band_or_after_loading(self):
        for seed in range(10):
            noise = random.Random(seed).choices(range(60 * MIB), k=300)
            found = report("heap", heap_log(300, noisy=lambda i: 400 * MIB + noise[i],
                                            slow=lambda i: i * MIB // 2))["suspects"]
            self.assertEqual([suspect["name"] for suspect in found], ["slow"])
            self.assertAlmostEqual(found[0]["growth_bytes_per_s"], MIB / 2, delta=1)
        self.assertEqual(suspects(heap_log(100, loaded=lambda i: min(i, 10) * 30 * MIB,
                                           slow=lambda i: i * MIB)), ["slow"])

    def test_a_chain_that_is_forced_in_the_last_two_censuses(self):
        found = report("heap", heap_log(300, THUNK_1_0=lambda i: i * MIB if i < 298 else None,
                                        STACK=lambda i: 400 * MIB if i == 298 else KIB))
        self.assertEqual([(row["name"], row["freed"]) for row in found["suspects"]],
                         [("THUNK_1_0", True)])

    def test_bands_that_rise_together_are_one_finding_with_one_rate_each(self):
        def until_forced(rate):
            return lambda i: (i + 1) * rate * MIB if i < 4 else (9 - i) * MIB // 2
        source = heap_log(10, list=until_forced(9), THUNK=until_forced(2),
                          late=lambda i: max(i - 4, 0) * MIB // 4)
        found = report("heap", source)
        rates = {row["name"]: row["growth_bytes_per_s"] for row in found["rows"]}
        self.assertEqual([(row["name"], row["growth_bytes_per_s"]) for row in found["suspects"]],
                         [("THUNK", 2 * MIB), ("list", 9 * MIB)])
        self.assertEqual([rates["THUNK"], rates["list"]], [2 * MIB, 9 * MIB])
        finding, = report("summary", source)["findings"]
        self.assertRegex(finding["message"], r"THUNK.*\+2.00 MiB/s.*freed later.*list.*-i0.1\b")
        self.assertEqual(suspects(source, "--from=4s"), [])

    def test_two_censuses_are_too_few(self):
        finding, = report("summary", heap_log(2, a=lambda i: (i + 1) * 9 * MIB))["findings"]
        self.assertEqual([finding["kind"], finding["flag"]], ["few-censuses", "-i0.05"])

    def test_the_kept_logs_of_the_corpus(self):
        logs = sorted((FIXTURES.parent / "corpus").glob("*/*.eventlog.zst"))
        self.assertGreater(len(logs), 8)
        for path in logs:
            with self.subTest(path.name):
                source = path.with_name(path.name.split("-")[0] + ".hs").read_text()
                cause = re.search(r"^-- Cause: (.*)", source, re.M)
                if cause:
                    self.assertRegex(suspects(path)[0], cause[1])
                else:
                    self.assertEqual(suspects(path), [])

    def test_a_type_checker_has_none(self):
        self.assertEqual(suspects(FIXTURES / "minml-hc.eventlog"), [])


class Table(unittest.TestCase):
    SOURCE = heap_log(5, line=lambda i: 1000 * (i + 1), twin=lambda i: 7000 + 10 * i,
                      bump=lambda i: 9000 if i == 2 else None, fall=lambda i: 400 - 100 * i)

    def test_statistics(self):
        found = {row["name"]: row for row in rows("heap", self.SOURCE, "--at=2.2s")}
        keys = ["at_bytes", "mean_bytes", "integrated_byte_seconds", "growth_bytes_per_s", "fit"]
        self.assertEqual([found["line"][key] for key in keys], [2000, 3000, 12000, 1000, 1])
        self.assertEqual([found["bump"][key] for key in keys], [0, 2250, 9000, 0, 0])
        # The first and last census weigh half as much as the others.
        self.assertAlmostEqual(found["bump"]["deviation_bytes"],
                               statistics.pstdev([0, 9000, 0, 0]), delta=1)

    def test_order_and_search(self):
        self.assertEqual(list(peaks(self.SOURCE)), ["bump", "twin", "line", "fall"])
        self.assertEqual(list(peaks(self.SOURCE, "--sort=growth", "--reverse")),
                         ["fall", "bump", "twin", "line"])
        self.assertEqual(list(peaks(self.SOURCE, "--search=in", "--sort=name")), ["line", "twin"])

    def test_similar_bands_change_together_whatever_their_size(self):
        similar = report("heap", self.SOURCE, "--like=line")["similar"]
        self.assertEqual([(row["name"], row["similarity"]) for row in similar], [("twin", 1)])
        self.assertIn("absent", cli("heap", "--like=absent", "-", stdin=self.SOURCE,
                                    status=1).stderr)

    def test_bands(self):
        def third_census(*flags):
            return {None if row["other"] else row["name"]: row["bytes"]
                    for row in report("heap", self.SOURCE, "--series", *flags)["series"]
                    if row["time_ns"] == 3 * SECOND}

        self.assertEqual(third_census("--bands=1"), {"twin": 7020, None: 12200})
        self.assertEqual(third_census("--bands=1", "--pin=fall")["fall"], 200)
        self.assertEqual(third_census("--bands=1", "--hide=twin"), {"line": 3000, None: 9200})
        self.assertEqual(third_census("--isolate=bump"), {"bump": 9000})

    def test_no_cap_on_buckets(self):
        source = log(block(GLOBAL, heap_begin(BY_CLOSURE_TYPE),
                           census(SECOND, {f"b{i}": i + 1 for i in range(100_000)})))
        self.assertEqual(peaks(source), {f"b{i}": i + 1 for i in range(100_000)})

    def test_memory_and_markers_need_no_heap_profile(self):
        source = log(block(0, marker(1, "load a"), marker(2, "load b"), marker(3, "save a"),
                           message(4, "load c"), gauge(50, 5, 900), gauge(91, 6, 700),
                           gauge(51, 7, 400)))

        def markers(*flags):
            found = report("heap", source, "--memory", "--markers", *flags)["markers"]
            return [row["text"] for row in found]

        self.assertEqual({row["kind"]: row["bytes"]
                          for row in report("heap", source, "--memory")["memory"]},
                         {"heap": 900, "blocks": 700, "live": 400})
        self.assertEqual(markers("-i", "load", "-x", "b"), ["load a"])
        self.assertEqual(markers("-i", "load", "--include-trace-events"),
                         ["load a", "load b", "load c"])


class Regrouping(unittest.TestCase):
    STACKS = log(block(GLOBAL, heap_begin(BY_COST_CENTRE), cost_centre(1, "main"),
                       cost_centre(2, "load"), cost_centre(3, "insert", "Data.Map"),
                       census(SECOND, {(1, 3): 100, (1, 2, 3): 20, (1, 2): 4}),
                       census(2 * SECOND, {(1, 3): 10, (1, 2, 3): 60, (1,): 8})))

    def test_a_group_peaks_where_its_sum_does(self):
        self.assertEqual(peaks(self.STACKS, "--group-by=cost-centre"),
                         {"Data.Map.insert": 120, "Main.load": 4, "Main.main": 8})
        self.assertEqual(peaks(self.STACKS, "--group-by=module"), {"Data.Map": 120, "Main": 8})
        self.assertEqual(peaks(self.STACKS, "--module=Data.*"),
                         {"insert/main": 100, "insert/load/main": 60})

    def test_residency_as_a_tree(self):
        main = "MAIN.MAIN;Main.main"
        self.assertEqual(folded(self.STACKS, "--source=heap", "--at=2s"),
                         {main: 8, f"{main};Data.Map.insert": 10,
                          f"{main};Main.load;Data.Map.insert": 60})
        self.assertEqual(folded(self.STACKS, "--source=heap", "--focus=load", "--merge=insert"),
                         {"MAIN.MAIN;Main.load": 42})

    def test_info_tables(self):
        source = log(block(GLOBAL, heap_begin(BY_INFO_TABLE),
                           ipe(1, "a_info", "f", "A.hs:1:1", module="A", type="Int"),
                           ipe(2, "b_info", "f", "A.hs:2:1", module="A", type="Map", closure="1"),
                           ipe(3, "c_info", "g", "B.hs:3:1", module="B", type="Int"),
                           census(SECOND, {"0x1": 1, "0x2": 20, "0x3": 300})))
        for grouping, expected in [("module", {"A": 21, "B": 300}),
                                   ("type", {"Int": 301, "Map": 20}),
                                   ("closure-type", {"THUNK": 301, "CONSTR": 20}),
                                   ("binding", {"A.f": 21, "B.g": 300}),
                                   ("file", {"A.hs": 21, "B.hs": 300})]:
            self.assertEqual(peaks(source, "--group-by", grouping), expected)
        cli("heap", "--group-by=cost-centre", "-", stdin=source, status=1)


class Ticky(unittest.TestCase):
    def test_samples_add_up_and_join_source(self):
        source = log(block(GLOBAL, ipe(0x40, "go_info", "go", "Main.hs:7:1"),
                           variable(210, 0, pack(">QH", 9, 1) + strings("i", "go (Main) (fun)")
                                    + pack(">Q", 0x40) + strings("{}")),
                           *[fixed(212, s * SECOND) + fixed(211, s * SECOND, "QQQQ", 9, 5, 80, 0)
                             for s in (1, 2, 3)]))
        row, = rows("ticky", source)
        self.assertEqual([row["entries"], row["allocs_bytes"], row["location"]],
                         [15, 240, "Main.hs:7:1"])
        self.assertEqual(rows("ticky", source, "--from=2s")[0]["entries"], 10)
        self.assertIn("-ticky", cli("ticky", "-", stdin=Table.SOURCE, status=1).stderr)
