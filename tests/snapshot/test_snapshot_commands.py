"""The analyses of a snapshot. tests/fixtures/snapshots/README.md says what the real heaps hold."""
import json

import heaps as h
from product import FIXTURES, ScratchCase, cli, report, rows

LEAKY = FIXTURES / "snapshots/ghc912-2.snapshot.zst"
STACKS = FIXTURES / "snapshots/stacks-full.snapshot.zst"
THREADS = [(2, "IOManager on cap 0", 10, 2), (3, "TimerManager", 10, 0), (4, "main", 1, 12),
           (5, None, 10, 0), (6, "blocked-on-mvar", 1, 0), (7, "blocked-on-stm", 6, 0),
           (8, "Größe λ→✓", 14, 0), (9, "masked", 1, 4), (10, "thrower", 12, 0),
           (11, "limited", 1, 256)]


def inspect(source, address):
    return report("snapshot inspect", source, "--limit", 0, "--address", address)


def world_fields(source):
    world = report("snapshot inspect", source)["fields"][0]
    return dict(enumerate(inspect(source, world["address"])["fields"], 1))


def retainers(source, *flags):
    return report("snapshot retainers", source, "--limit", 0, *flags)


def steps(answer):
    return [(step["name"].split(":", 2)[-1], step["count"]) for step in answer["path"]]


def tree(answer):
    return [(step["depth"], step["name"], step["bytes"]) for step in answer["tree"]]


def threads(source):
    return [(row["id"], row["label"], row["why_blocked"], row["flags"])
            for row in rows("snapshot threads", source)]


class RealHeaps(ScratchCase):
    def test_censuses(self):
        for path in [LEAKY, STACKS]:
            self.assertEqual(h.census_of(rows("snapshot census", path)),
                             h.expected_census(path.with_suffix("").with_suffix(".tsv")))

    def test_exports(self):
        self.assertIn("\nmain:Main:Leak,,21000,", cli("export", "csv", LEAKY).stdout)
        for format in ["flame", "html"]:
            self.assertIn("Leak", cli("export", format, "-o", "-", LEAKY).stdout)

    def test_by_source_and_thunks(self):
        leaks = {row["binding"]: row["count"]
                 for row in rows("snapshot census", LEAKY, "--by", "source")
                 if row["name"] == "main:Main:Leak"}
        self.assertEqual(leaks, {"growLeak": 20600, "firstLeak": 400})
        chain = rows("snapshot census", LEAKY, "--by", "thunks", "--retained")[0]
        self.assertEqual([chain[key] for key in ["binding", "location", "count", "retained_bytes"]],
                         ["growChain", "Known.hs:91:46-49", 8000, 192016])
        self.assertIn("-prof",
                      cli("snapshot", "census", "--by", "cost-centre", LEAKY, status=1).stderr)

    def test_retained_sizes_and_values(self):
        fields = world_fields(LEAKY)
        sizes = {1: 961648, 2: 1008032, 3: 192048, 4: 96, 10: 25600, 11: 39200, 12: 392, 13: 2472}
        self.assertEqual({field: fields[field]["retained_bytes"] for field in sizes}, sizes)
        application = inspect(LEAKY, fields[4]["address"])
        self.assertEqual([field["value"].split()[0] for field in application["fields"]
                          if field["field"] in ("argument 1", "argument 3")], ["77", "2.5"])
        self.assertEqual([(row["name"], row["field"]) for row in application["referrers"]],
                         [("main:Main:World", "field 4")])
        for field, value in [(10, "thunkscope duplicate payload 0123456789!"),
                             (11, "a duplicated string")]:
            self.assertEqual(inspect(LEAKY, fields[field]["address"])["fields"][0]["value"],
                             f'"{value}"')

    def test_dominators_are_ranked_whatever_the_limit(self):
        everything = rows("snapshot dominators", STACKS)
        self.assertEqual(len(everything), 21912)
        sizes = [row["retained_bytes"] for row in everything]
        self.assertEqual(sizes, sorted(sizes, reverse=True))
        self.assertEqual(report("snapshot dominators", STACKS)["rows"], everything[:20])

    def test_paths_fold_their_runs(self):
        self.assertEqual(steps(retainers(LEAKY, "--name", "Main.ChainEnd")),
                         [("World", 1), ("STRef", 1), ("MUT_VAR_CLEAN", 1), ("THUNK_1_0", 8000),
                          ("ChainEnd", 1)])
        self.assertEqual(steps(retainers(LEAKY, "--name", "HeldByThread")),
                         [("TSO", 1), ("STACK", 1), ("HeldByThread", 1)])
        expected = list(enumerate(["World, field 2", "STRef", "MUT_VAR", "(:)", "Leak"]))
        for flags in [["--band", "0x41ba78"], ["--by", "source", "--name", "Known.hs:88:33-113"]]:
            self.assertEqual(tree(retainers(LEAKY, *flags)), [(*step, 494400) for step in expected])

    def test_an_ignored_retainer_uncovers_the_other(self):
        for ignored, other in [("OwnerA", "OwnerB"), ("OwnerB", "OwnerA")]:
            self.assertEqual(steps(retainers(LEAKY, "--name", "Shared", "--ignore", ignored))[-2],
                             (other, 1))
        freed = retainers(LEAKY, "--name", "Shared", "--ignore", "OwnerA", "--ignore", "OwnerB")
        self.assertEqual((freed["path"], freed["unretained"]), ([], 100))

    def test_threads_and_a_stack_of_many_chunks(self):
        self.assertEqual(threads(LEAKY), THREADS)
        deep = max(rows("snapshot threads", STACKS), key=lambda row: row["frames"])
        stack = report("snapshot threads", STACKS, "--thread", deep["id"])["stack"]
        self.assertEqual(sum(row["count"] for row in stack if row["holds"] == "OnStack"), 20000)
        self.assertEqual(stack[-1]["name"], "STOP_FRAME")

    def test_duplicates(self):
        self.assertEqual([(row["kind"], row["length"], row["count"], row["wasted_bytes"])
                          for row in rows("snapshot duplicates", LEAKY)[:2]],
                         [("string", 19, 50, 49 * 19 * (24 + 16)), ("array", 40, 200, 199 * 56)])

    def test_summary(self):
        summary = report("summary", LEAKY)
        self.assertEqual([summary[key]
                          for key in ["format", "ghc_version", "complete", "duration_ns", "gc"]],
                         ["snapshot", "9.12.1", True, None, None])
        self.assertEqual([summary["snapshot"][key] for key in ["closures", "bytes", "threads"]],
                         [86466, 2391896, 10])
        self.assertIn("“growChain” (Known.hs:91:46-49)",
                      {row["kind"]: row["message"] for row in summary["findings"]}["thunks"])

    def test_each_kind_of_file_is_refused_where_it_makes_no_sense(self):
        log = FIXTURES / "snapshots/ghc912.eventlog.zst"
        for command in ["top", "heap", "ticky", "runtime", "export folded"]:
            self.assertIn("heap snapshot", cli(*command.split(), STACKS, status=1).stderr)
        cli("events", STACKS, status=1)
        cli("snapshot", "census", "--from", "1s", STACKS, status=1)
        self.assertIn("only with another snapshot", cli("diff", log, STACKS, status=1).stderr)
        self.assertIn("withGhcDebug", cli("snapshot", "census", log, status=1).stderr)
        for flags, status in [([], 2), (["frob", STACKS], 2),
                              (["census", "--by", "threads", STACKS], 2),
                              (["inspect", "--address", "x", STACKS], 2),
                              (["inspect", "--address", "0x8", STACKS], 1),
                              (["retainers", "--name", "None", STACKS], 1),
                              (["retainers", "--band", "0x8", STACKS], 1),
                              (["threads", "--thread", 999, STACKS], 1)]:
            self.assertNotEqual(cli("snapshot", *flags, status=status).stderr, "")


def leaking(length, variable):
    heap = h.Heap()
    cells = heap.constructor("Nil")
    for _ in range(length):
        cells = heap.constructor("Cons", heap.constructor("Leak"), cells)
    return heap.snapshot(heap.constructor("State", heap.constructor("Leak"),
                                          heap.add(heap.info(variable), cells)))


class BuiltHeaps(ScratchCase):
    def test_a_weak_pointer_does_not_retain_its_key(self):
        heap = h.Heap()
        key, nothing = heap.constructor("Key"), heap.constructor("Nothing")
        weak = heap.add(heap.info(h.WEAK), nothing, key, nothing, nothing, 0)
        self.assertEqual(retainers(heap.snapshot(weak), "--name", "Key")["unretained"], 1)
        owned = heap.snapshot(weak, heap.constructor("Outer", heap.constructor("Owner", key)))
        self.assertEqual(steps(retainers(owned, "--address", hex(key + 1))),
                         [("Outer", 1), ("Owner", 1), ("Key", 1)])
        self.assertEqual(inspect(owned, weak)["retained_bytes"], 48 + 16)

    def test_a_cycle_of_steps_is_there_once(self):
        heap = h.Heap()
        node = heap.constructor("End")
        for _ in range(50):
            node = heap.constructor("Ping", heap.constructor("Pong", node))
        answer = retainers(heap.snapshot(node), "--name", "End")
        self.assertEqual(steps(answer), [("Ping", 50), ("Pong", 50), ("End", 1)])
        self.assertEqual(tree(answer), [(0, "Ping", 16), (1, "Pong", 16), (2, "End", 16)])

    def test_a_row_retains_nothing_twice(self):
        listed = rows("snapshot census", leaking(10, h.MUT_VAR_CLEAN), "--sort", "retained")
        census = {row["name"]: row["retained_bytes"] for row in listed}
        self.assertEqual(census["main:Main:Cons"], 10 * (24 + 16) + 16)

    def test_shared_tails_loops_and_padding_among_duplicates(self):
        heap = h.Heap()
        tail = heap.string("tail")
        head = heap.constructor("ghc-prim:GHC.Types:C#", values=[120])
        loop = heap.constructor("ghc-prim:GHC.Types::", head, heap.next_address)
        snapshot = heap.snapshot(*[heap.string(first, tail) for first in "aab"],
                                 heap.string("c", loop), *map(heap.bytes, [b"abc", b"abc", b"abd"]))
        self.assertEqual([(row["value"], row["count"], row["wasted_bytes"])
                          for row in rows("snapshot duplicates", snapshot)],
                         [('"atail"', 2, 40), ('"abc"', 2, 24)])

    def test_one_small_array_keeps_a_pinned_block(self):
        heap = h.Heap(flags=h.PINNED)
        heap.bytes(bytes(3000))
        answer = report("snapshot fragmentation", heap.snapshot(heap.bytes(b"key")))
        self.assertEqual((answer["pinned_bytes"], answer["wasted_bytes"]), (4096, 4096 - 24))
        self.assertEqual([row["pinned_pages"] for row in answer["histogram"]], [1] + [0] * 9)
        self.assertEqual([(row["value"], row["count"]) for row in answer["holders"]],
                         [('"key"', 1)])

    def test_diff_names_what_grew_and_where(self):
        files = [self.write("before", leaking(10, h.MUT_VAR_CLEAN)),
                 self.write("after", leaking(110, h.MUT_VAR_DIRTY))]
        answer = json.loads(cli("diff", "--json", *files).stdout)
        changes = [(row["name"], row["before_bytes"], row["after_bytes"])
                   for row in answer["census"]["rows"]]
        self.assertEqual(changes[:2],
                         [("main:Main:Cons", 240, 2640), ("main:Main:Leak", 176, 1776)])
        self.assertIn(("MUT_VAR", 16, 16), changes)
        self.assertEqual([(row["path"], row["change_bytes"]) for row in answer["paths"]["rows"]],
                         [("State, field 2 → MUT_VAR → Cons", 2400),
                          ("State, field 2 → MUT_VAR → Cons, field 1 → Leak", 1600)])
        cli("diff", "--fail-above", "bytes=100", *files, status=3)
        cli("diff", "--fail-above", "bytes=100", *reversed(files))
