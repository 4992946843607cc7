"""Spelling, the user's own code, databases of names, and the report beside a log."""
import io
import shutil
import sqlite3
import tarfile
import unittest
from struct import pack

from ghc_reports import number
from logs import (GLOBAL, block, census, fixed, heap_begin, ipe, log, sample, stack_piece,
                  time_profile)
from lsm import page, text
from product import FIXTURES, ScratchCase, cli, folded, report, rows

UNNAMED = log(block(GLOBAL, heap_begin(8), census(1, {"0x1000": 16, "0x1040": 8})))
NAMED = [("grow (thunk)", "Tree", "Tree.hs:4:1-9"), ("prune (thunk)", "Tree", "Tree.hs:7:1-9")]


def bands(*arguments):
    return [(row["name"], row["module"], row["location"]) for row in rows("heap", *arguments)]


class Spelling(unittest.TestCase):
    def test_bindings(self):
        for raw, spelled in {
                "$wgo": "go", "$s$winsert": "insert", "$fOrdList_$ccompare": "compare (Ord List)",
                "$fPrettyDoc_$cpretty": "pretty (instance PrettyDoc)", "$WNode": "Node",
                "fold_rev": "fold_rev", "$": "$", "<$>": "<$>"}.items():
            row, = rows("top", time_profile([raw]))[:1]
            self.assertEqual((row["name"], row["raw_name"]), (spelled, raw))
            self.assertEqual(rows("top", time_profile([raw]), "--raw-names")[0]["name"], raw)

    def test_a_worker_merges_with_its_wrapper(self):
        self.assertEqual(folded(time_profile(["main;go;$wgo;step"])),
                         {"MAIN.MAIN;Main.main;Main.go;Main.step": 1})

    def test_a_return_point_is_of_the_binding_before_it_and_a_thunk_of_that_after(self):
        tables = [ipe(0x1000, "first_info", closure="14"),
                  ipe(0x1040, "block_c1A_info", closure="30"),
                  ipe(0x1080, "sat_s1B_info"), ipe(0x10c0, "block_c1C_info", closure="30"),
                  ipe(0x1100, "second_info", closure="14")]
        data = log(block(GLOBAL, *tables), block(0, stack_piece(1, [0x1040]),
                                                 stack_piece(2, [0x10c0])))
        self.assertEqual(folded(data), {"Main first": 1, "Main second": 1})

    def test_constructors(self):
        data = log(block(GLOBAL, heap_begin(7), census(1, {
            "ghc-prim:GHC.Types.:": 24, "containers-0.7-a1B:Data.Map.Internal.Bin": 16})))
        self.assertEqual([(row["name"], row["module"], row["package"])
                          for row in rows("heap", data)],
                         [("(:)", "GHC.Types", "ghc-prim"),
                          ("Bin", "Data.Map.Internal", "containers")])


class OwnCode(unittest.TestCase):
    PROFILE = time_profile(["main;Data.Map.insert;Data.Map.balance", "main;Data.Map.map;Shop.price",
                            "main;Data.Text.pack", "GHC.IO.flush", "GC"])

    def costs(self, *flags):
        return {row["name"]: row["self"] for row in rows("top", self.PROFILE, *flags)
                if row["self"]}

    def test_libraries_are_charged_to_the_innermost_own_frame(self):
        self.assertEqual(self.costs("--only-mine"),
                         {"main": 2, "price": 1, "<libraries>": 1, "GC": 1})

    def test_it_can_be_corrected(self):
        self.assertEqual(self.costs("--only-mine", "--mine=text", "--not-mine=Sh*"),
                         {"main": 2, "pack": 1, "<libraries>": 1, "GC": 1})

    def test_packages(self):
        self.assertEqual(self.costs("--group-by=package"),
                         {"containers": 1, "main": 1, "text": 1, "base": 1, "GC": 1})
        self.assertEqual(folded(self.PROFILE, "--collapse-package=containers")
                         ["MAIN.MAIN;Main.main;<containers>"], 1)


class Databases(ScratchCase):
    TABLES = [(0x1000, "grow", 4), (0x1040, "prune", 7)]

    def records(self):
        return [(pack(">Q", id), text("sat_s1_info") + pack(">Q", 15) + text("T") + text(label)
                 + text("Tree") + text("Tree.hs") + bytes([3, line, 1, 9]))
                for id, label, line in self.TABLES]

    def test_sqlite(self):
        with sqlite3.connect(self.folder / "db") as database:
            database.execute("CREATE TABLE view_info_prov (info_id, table_name, closure_desc, "
                             "type_desc, label, module_name, src_loc)")
            database.executemany(
                "INSERT INTO view_info_prov VALUES (?, 'sat_s1_info', 15, 'T', ?, 'Tree', ?)",
                [(id, label, f"Tree.hs:{line}:1-9") for id, label, line in self.TABLES])
        self.assertEqual(bands(UNNAMED, "--ipedb", self.folder / "db"), NAMED)

    def test_a_tree_as_a_folder_and_as_an_archive(self):
        self.write("db/data/0.keyops", b"")
        self.write("db/data/1.keyops", page(self.records()))
        for mode in ["w", "w:gz"]:
            packed = io.BytesIO()
            with tarfile.open(fileobj=packed, mode=mode) as archive:
                archive.add(self.folder / "db/data", "data")
            self.assertEqual(bands(UNNAMED, "--ipedb", self.write("tar", packed.getvalue())), NAMED)
        self.assertEqual(bands(UNNAMED, "--ipedb", self.folder / "db"), NAMED)

    def test_a_record_of_another_layout_is_refused(self):
        self.write("db/data/1.keyops", page([(key, value + b"!") for key, value in self.records()]))
        self.assertIn("damaged", cli("heap", "--ipedb", self.folder / "db", "-", stdin=UNNAMED,
                                     status=1).stderr)

    def test_cost_centres(self):
        self.write("db/data/1.keyops", page([
            (pack(">I", id), text(label) + text("Tree") + text("") + b"\1\0")
            for id, label, _ in self.TABLES]))
        data = log(block(GLOBAL, fixed(168, 0, "Q", 1000), sample(1, [0x1000, 0x1040])))
        self.assertEqual(folded(data, "--ipedb", self.folder / "db"),
                         {"MAIN.MAIN;Tree.grow;Tree.prune": 1})

    def test_another_log_of_that_build_and_of_another(self):
        def other(shift):
            return self.write("other", log(block(GLOBAL, *[
                ipe(id + shift, "sat_s1_info", label, f"Tree.hs:{line}:1-9", module="Tree")
                for id, label, line in self.TABLES])))
        self.assertEqual(bands(UNNAMED, "--ipedb", other(0)), NAMED)
        self.assertIn("another build",
                      cli("heap", "--ipedb", other(8), "-", stdin=UNNAMED, status=1).stderr)

    def test_what_is_nameless_says_which_flag_would_name_it(self):
        self.assertIn("--executable", cli("heap", "-", stdin=UNNAMED).stdout)


class Companion(ScratchCase):
    def test_allocation_comes_from_the_report_of_the_same_run(self):
        stated = number(r'"total_alloc": *(\d+)', (FIXTURES / "minml-time-json.prof").read_text())
        self.assertEqual(report("top", FIXTURES / "minml-time-json.eventlog", "--weight=alloc",
                                "--builtins=all")["total"], stated)

    def test_that_of_another_run_is_left_alone(self):
        path = shutil.copy(FIXTURES / "minml-time-json.eventlog", self.folder / "a.eventlog")
        shutil.copy(FIXTURES / "ledger-leaky-hc.prof", self.folder / "a.prof")
        cli("top", path, "--weight=alloc", status=1)

    def test_equal_retainer_sets_merge(self):
        path = self.write("a.eventlog", log(block(GLOBAL, heap_begin(5), census(1, {
            "(2)f,CAF": 1, "(3)CAF,f": 2, "(4)CAF": 4, "(5)g": 8, "(6)g": 16}))))

        def sets(first):
            self.write("a.prof", "Retainer Profiling: 0, at 0.1 seconds\n\n"
                       "Retainer sets created during profiling:\n"
                       f"SET 2 = {{<A.{first},A.main>, <B.CAF>}}\n"
                       "SET 3 = {<B.CAF>, <A.f>}\nSET 4 = {<C.CAF>}\n")
            return {row["name"]: row["peak_bytes"] for row in rows("heap", path)}
        self.assertEqual(sets("f"), {"B.CAF, f": 3, "C.CAF": 4, "g": 24})
        self.assertEqual(sets("other"), {"CAF, f": 3, "CAF": 4, "g": 24})
