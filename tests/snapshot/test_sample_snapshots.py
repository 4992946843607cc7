"""Every sample heap, against its expected census and what its program is known to hold."""
import csv
import json
import subprocess

import heaps as h
from product import ScratchCase, cli, report, rows
from samples import SAMPLES, check_each, needs_samples, readme_rows
from stub import Stub, recorded_replies, replies_for
from test_snapshot_commands import THREADS, retainers, steps, threads, world_fields

FOLDER = SAMPLES / "heap-snapshots"
RETAINED = {1: 961648, 2: 48032, 3: 120048, 4: 96, 5: 64, 6: 64, 7: 24088, 8: 7288, 9: 144,
            10: 27200, 11: 24096, 12: 392, 13: 2472, 16: 2200}
LATER_GHC = {10: 25600, 11: 39200, 16: 2584}


def sample(name):
    return next(FOLDER.glob(name + ".snapshot*"))


def unpacked(name):
    return subprocess.run(["zstd", "-dcf", sample(name)], stdout=subprocess.PIPE, check=True).stdout


def expected_rows(name, separator="\t"):
    with open(FOLDER / "expected" / name, encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter=separator, quoting=csv.QUOTE_NONE,
                                   skipinitialspace=True))


@needs_samples
class Samples(ScratchCase):
    def test_totals_and_censuses(self):
        def check(path, row):
            census = report("snapshot census", path, "--limit", 0)
            self.assertEqual([census["closures"], census["bytes"], census["missing"]],
                             [int(row[title].replace(",", ""))
                              for title in ["closures", "bytes", "missing closures"]])
            expected = FOLDER / "expected" / (path.name.split(".")[0] + ".tsv")
            if "form" not in path.name:
                self.assertEqual(h.census_of(census["rows"]), h.expected_census(expected))
        check_each(self, check, [(path, row) for path, row in readme_rows()
                                 if path.parent == FOLDER and ".snapshot" in path.name],
                   at_least=15)

    def test_retained_sizes(self):
        for name, changes in [("known-1", {}), ("known-2", {2: 1008032, 3: 192048}),
                              ("known-3", {2: 1968032, 3: 264048}),
                              ("ghc92", {**LATER_GHC, 16: 2200}), ("ghc96", LATER_GHC),
                              ("ghc912-1", LATER_GHC),
                              ("ghc912-nonmoving", LATER_GHC)]:
            fields = world_fields(sample(name))
            self.assertEqual({field: fields[field]["retained_bytes"] for field in RETAINED},
                             {**RETAINED, **changes}, name)

    def test_the_big_heap(self):
        self.assertEqual([field["retained_bytes"]
                          for field in world_fields(sample("big")).values()],
                         [3199976, 25200048, 9600016, 2400032])
        store = report("snapshot dominators", sample("big"))["rows"][0]
        self.assertEqual((store["name"], store["retained_bytes"]), ("main:Main:Store", 43200112))
        self.assertEqual(sum(row["count"] == 10
                             for row in rows("snapshot duplicates", sample("big"))), 5000)

    def test_threads_of_each_layout(self):
        self.assertEqual(threads(sample("ghc96")), THREADS)
        self.assertEqual(threads(sample("ghc92")),
                         [(number, None, *rest) for number, _, *rest in THREADS])
        for name in ["known-1", "known-profiled", "known-1-form02"]:
            self.assertEqual([row[2] for row in threads(sample(name))], [10, 10, 1, 10, 1, 6])
            answer = retainers(sample(name), "--name", "HeldByThread")
            self.assertEqual(steps(answer), [("TSO", 1), ("STACK", 1), ("HeldByThread", 1)])
            self.assertEqual(answer["path"][0]["value"], "thread 6")

    def test_two_level_census(self):
        """ghc-debug leaves out some pointers of threads and stacks."""
        counts = {row["name"]: row["count"]
                  for row in rows("snapshot census", sample("known-1"), "--by", "two-level")}
        for row in expected_rows("known-1.two-level.txt", ";"):
            if not row["key"].startswith(("TSO", "STACK")):
                self.assertEqual(counts.get(row["key"]), int(row["count"]), row["key"])

    def test_cost_centres(self):
        for name, count, stack in [
                ("Order", 10000, "MAIN.MAIN;Main.main;Main.buildWorld;Main.buildOrders"),
                ("Leak", 1000, "MAIN.MAIN;Main.main;Main.growLeak")]:
            size = h.expected_census(FOLDER / "expected/known-profiled.tsv")["main:Main:" + name][1]
            for flags in [["cost-centre-stack", "--name", stack],
                          ["cost-centre", "--name", stack.split(";")[-1]]]:
                answer = retainers(sample("known-profiled"), "--by", *flags)
                self.assertGreater(answer["closures"], count)
                self.assertEqual(sum(step["self_bytes"]
                                     for step in answer["tree"] if step["name"] == name), size)

    def test_bands(self):
        for band in expected_rows("ghc912.bands.tsv")[:8]:
            answer = retainers(sample("ghc912-1"), "--band", band["band"])
            self.assertEqual((answer["closures"], answer["bytes"]),
                             (int(band["count_1"]), int(band["bytes_1"])))

    def test_diff(self):
        answer = json.loads(cli("diff", "--json", sample("known-1"), sample("known-3")).stdout)
        self.assertIn(("main:Main:Leak", 24000, 984000),
                      [(row["name"], row["before_bytes"], row["after_bytes"])
                       for row in answer["census"]["rows"][:2]])
        self.assertEqual([row["path"].split(" → ")[0] for row in answer["paths"]["rows"][:3]],
                         ["World, field 2", "World, field 2", "World, field 3"])

    def test_the_socket_gives_the_graph_of_the_file(self):
        for name in ["known-1", "known-profiled", "stacks-full", "ghc912-cont", "ghc912-nonmoving"]:
            entries = h.split(unpacked(name))
            replies = recorded_replies() if name == "known-1" else replies_for(entries)
            with Stub(self.folder / f"{name}.socket", replies) as stub:
                cli("snapshot", "save", stub.address, "-o", self.folder / name)
            self.assertEqual((stub.faults, stub.is_paused), ([], False), name)
            self.assertEqual(*[cli("snapshot", "dominators", "--limit", 0, path).stdout
                               for path in [self.folder / name, sample(name)]], name)
            saved = h.split((self.folder / name).read_bytes())
            lost = [key.hex() for key, value in entries.items()
                    if h.kind_of(key) not in (h.BLOCK, h.ALL_BLOCKS) and saved.get(key) != value]
            self.assertEqual(lost[:5], [], name)
