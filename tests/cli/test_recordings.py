"""What “record” does without a Haskell program, and the format of its events."""
import os
import signal
import subprocess
import sys
from struct import pack

from logs import END, GLOBAL, MILLISECOND, VARIABLE, block, fixed, header, strings, variable
from product import CLI, FIXTURES, ScratchCase, folded, report, rows


def recording(*events, version=1, prefix=b"Thunkscope "):
    declarations = b"".join(
        b"etb\0" + pack(">HHI", id, size, len(prefix)) + prefix + b"\0\0\0\0ete\0"
        for id, size in {900: 11, 901: VARIABLE, 902: VARIABLE, 903: 16, 904: 33}.items())
    return (header()[:-12] + declarations + b"hetehdredatb"
            + block(GLOBAL, fixed(900, 0, "HQB", version, MILLISECOND, 1), *events) + END)


def frame(id, kind, name, module="", unit=""):
    return variable(901, 0, pack(">IBQ", id, kind, 0) + strings(name, module, unit, "", "raw"))


def sample(time, node, walked=0):
    return fixed(903, time * MILLISECOND, "IIHIBB", node, 1, 0, 100, 0, walked)


EVENTS = [frame(0, 0, "main", "Main", "main"), frame(1, 0, "insert", "Data.Map", "containers-0.7"),
          frame(2, 3, "GC"), variable(902, 0, pack(">IIHII", 1, 0, 2, 0, 1)),
          variable(902, 0, pack(">IIHI", 3, 0, 1, 2)),
          sample(1, 1), sample(2, 2), sample(3, 2), sample(4, 3), sample(5, 9, walked=2),
          fixed(904, 10 * MILLISECOND, "QQQQB", 5 * MILLISECOND, 2 * MILLISECOND, 4096, 0, 0)]


class Format(ScratchCase):
    def test_version_1(self):
        data = recording(*EVENTS)
        self.assertEqual(folded(data),
                         {"Main main": 1, "Main main;Data.Map insert": 2, "GC": 1, "<lost>": 1})
        summary = report("summary", data)
        self.assertEqual(summary["recording"]["unwalked"], 1)
        self.assertEqual({part["part"]: part["time_ns"] / MILLISECOND
                          for part in summary["time_split"]},
                         {"mine": 2, "libraries": 2, "gc": 1, "kernel": 2, "idle": 3})
        self.assertEqual(summary["verdict"], "Most of the 5.00 ms goes to Main.main (60.0%).")

    def test_a_stored_recording_opens(self):
        self.assertIn("tally", [row["name"] for row in rows("top", FIXTURES / "known.eventlog")])

    def test_a_later_version_is_not_misread(self):
        summary = report("summary", recording(*EVENTS, version=2))
        self.assertEqual(summary["recording"]["samples"], 0)
        self.assertIn("version 2", summary["problems"][0]["message"])

    def test_another_tool_may_use_the_ids(self):
        summary = report("summary", recording(*EVENTS, prefix=b"Other"))
        self.assertEqual((summary["recording"], summary["unknown_events"]), (None, len(EVENTS) + 1))


class Command(ScratchCase):
    def record(self, *arguments, status=0):
        result = subprocess.run([CLI, "record", *arguments], cwd=self.folder, capture_output=True,
                                text=True, stdin=subprocess.DEVNULL)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_it_exits_as_the_program_did(self):
        self.assertEqual(self.record("sh", "-c", "echo $0; exit 9", "--json", status=9).stdout,
                         "--json\n")
        self.record("--", "sh", "-c", "kill -USR1 $$", status=-signal.SIGUSR1)

    def test_what_cannot_be_run_leaves_no_file(self):
        self.record("--", "./missing", status=127)
        self.record("--", self.write("data", ""), status=126)
        self.record("--pid", str(2**22 + 1), status=125)
        self.record("-o", "missing/a.eventlog", "--", "true", status=125)
        self.assertEqual(os.listdir(self.folder), ["data"])
        for flags in [[], ["--rate=0", "true"], ["--pid=1", "true"], ["-o", "a.zst", "true"]]:
            self.record(*flags, status=2)

    def test_nothing_is_overwritten_unasked(self):
        self.record("true")
        first = (self.folder / "true-1.eventlog").read_bytes()
        self.record("true")
        self.record("-o", "true-1.eventlog", "./missing", status=127)
        self.assertEqual((self.folder / "true-1.eventlog").read_bytes(), first)
        self.assertTrue((self.folder / "true-2.eventlog").exists())
        self.assertIn("not replaced",
                      self.record("-o", self.write("notes", "text"), "true", status=125).stderr)

    def test_repeats_go_into_a_folder(self):
        self.record("--repeat=3", "-o", "runs", "true")
        self.assertEqual(len(os.listdir(self.folder / "runs")), 3)

    def test_a_program_that_is_not_haskell_gives_c_frames(self):
        words = self.record("-o", "a.eventlog", "--rate=1000", sys.executable, "-c",
                            "sum(range(10**7))").stderr
        self.assertIn("GHC did not build it", words)
        self.assertIn("Py_BytesMain",
                      [row["name"] for row in rows("top", self.folder / "a.eventlog")])
