"""A slice is a log of its own, with the figures that its range has in the whole log."""
import subprocess

from logs import GLOBAL, block, log, marker, strings, variable
from product import FIXTURES, ScratchCase, cli, folded, report, rows


class SliceCase(ScratchCase):
    def cut(self, source, start=0.3, end=0.7):
        """The slice between two shares of the run, and the flags that select the same."""
        times = [event["time_ns"] for event in report("events", source)]
        flags = [f"--from={int(max(times) * start)}ns", f"--to={int(max(times) * end)}ns"]
        path = self.folder / "slice.eventlog"
        cli("slice", source, *flags, "-o", path)
        return path, flags


class Figures(SliceCase):
    def test_time_samples_keep_their_names(self):
        source = FIXTURES / "minml-time-json.eventlog"
        piece, flags = self.cut(source)
        self.assertGreater(len(folded(piece)), 3)
        self.assertEqual(folded(piece), folded(source, *flags))
        self.assertLess(piece.stat().st_size, source.stat().st_size * 0.6)

    def test_censuses_keep_their_names(self):
        for name in ["ledger-leaky-hc", "ledger-leaky-hb", "hi-9.10.2"]:
            with self.subTest(name):
                source = FIXTURES / f"{name}.eventlog"
                piece, flags = self.cut(source, 0.1, 0.8)
                self.assertTrue(rows("heap", piece))
                self.assertEqual(*([(row["name"], row["peak_bytes"]) for row in rows("heap", *how)]
                                   for how in [[piece], [source, *flags]]))

    def test_pauses_are_whole(self):
        source = FIXTURES / "crawler-n2.eventlog"
        piece, flags = self.cut(source)
        pauses = [[(row["time_ns"], row["duration_ns"], row["copied_bytes"])
                   for row in report("runtime", *how, "--limit=0")["pauses"]]
                  for how in [[piece], [source, *flags]]]
        self.assertGreater(len(pauses[0]), 3)
        self.assertEqual(*pauses)

    def test_the_program_is_still_known(self):
        source = FIXTURES / "crawler-n2.eventlog"
        piece, whole = (report("summary", path) for path in [self.cut(source)[0], source])
        self.assertTrue(piece["complete"])
        self.assertEqual(piece["program"], whole["program"])


class Contents(SliceCase):
    def test_ghc_events_reads_every_event(self):
        for name in ["crawler-n2", "minml-time-json", "ledger-leaky-hc", "stream-9.0.2"]:
            with self.subTest(name):
                piece, _ = self.cut(FIXTURES / f"{name}.eventlog")
                shown = subprocess.run(["ghc-events", "show", piece], capture_output=True,
                                       check=True, text=True).stdout.split("Events:\n")[1]
                self.assertEqual(
                    sorted(int(line.split(":")[0]) for line in shown.splitlines() if line),
                    [event["time_ns"] for event in report("events", piece)])

    def test_the_environment_stays_behind(self):
        environment = variable(31, 50, bytes(4) + strings("TOKEN=secret"))
        source = self.write("a.eventlog", log(block(GLOBAL, environment),
                                              block(0, marker(40, "in"), marker(100, "out"))))
        piece, _ = self.cut(source)
        self.assertNotIn(b"secret", piece.read_bytes())
        self.assertEqual([event["time_ns"] for event in report("events", piece)], [40])

    def test_refusals_leave_no_file(self):
        output = self.folder / "out"
        source = FIXTURES / "crawler-n2.eventlog"
        self.assertIn("-o", cli("slice", source, status=2).stderr)
        self.assertIn("range", cli("slice", source, "--from=1ns", "--to=2ns", "-o", output,
                                   status=1).stderr)
        self.assertIn("eventlog", cli("slice", FIXTURES / "hi-9.10.2.hp", "-o", output,
                                      status=1).stderr)
        self.assertFalse(output.exists())
