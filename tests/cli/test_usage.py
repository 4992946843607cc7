"""Flags, exit statuses and output files."""
import json
import os
import threading

from logs import GLOBAL, block, heap_begin, log, marker, variable
from product import FIXTURES, ScratchCase, cli

LOG = FIXTURES / "ledger-leaky-hc.eventlog"


class Usage(ScratchCase):
    def test_mistakes_exit_with_2(self):
        for arguments in [[], ["frob", LOG], ["top"], ["top", LOG, LOG], ["top", "--frob", LOG],
                          ["top", "--limit", "-1", LOG], ["top", "--from", "soon", LOG],
                          ["top", "--from", "2s", "--to", "1s", LOG],
                          ["top", "--builtins", "some", LOG], ["heap", "--sort", "x", LOG]]:
            with self.subTest(arguments):
                self.assertNotEqual(cli(*arguments, status=2).stderr, "")

    def test_help_and_version(self):
        self.assertIn("summary", cli("--help").stdout)
        self.assertIn("--builtins", cli("top", "--help").stdout)
        self.assertRegex(cli("--version").stdout, r"^thunkscope-cli \d")

    def test_missing_data_comes_with_the_way_to_record_it(self):
        plain = FIXTURES / "crawler-n2.eventlog"
        self.assertIn("+RTS -p -l", cli("top", plain, status=1).stderr)
        self.assertIn("+RTS -hT -l", cli("heap", plain, status=1).stderr)
        old = log(block(GLOBAL, variable(29, 0, bytes(4) + b"GHC-8.6.5 rts_p")))
        self.assertIn("too old", cli("top", "-", stdin=old, status=1).stderr)
        short = log(block(GLOBAL, heap_begin(7)))
        self.assertIn("-i0.01", cli("heap", "-", stdin=short, status=1).stderr)

    def test_text_has_units_and_exact_bytes(self):
        self.assertRegex(cli("summary", LOG).stdout,
                         r"Maximum residency +34.0 MiB \(35,677,768 bytes\)")

    def test_marker_text_need_not_be_ascii_under_the_c_locale(self):
        data = log(block(0, marker(1, "a"), marker(2, "λ")))
        result = cli("events", "-s", "λ", "-", stdin=data, environment={"LC_ALL": "C"})
        self.assertEqual(result.stdout, '    0.000000002s    0  USER_MARKER text="λ"\n')

    def test_a_named_pipe(self):
        os.mkfifo(self.folder / "pipe")
        writer = threading.Thread(target=self.write, args=["pipe", LOG.read_bytes()])
        writer.start()
        self.assertEqual(cli("events", self.folder / "pipe").stdout, cli("events", LOG).stdout)
        writer.join()

    def test_output_replaces_a_file_whole_or_not_at_all(self):
        output = self.write("out.json", "old")
        cli("top", "--json", "-o", output, FIXTURES / "crawler-n2.eventlog", status=1)
        self.assertEqual(output.read_text(), "old")
        cli("top", "--json", "-o", output, LOG)
        self.assertEqual(json.loads(output.read_text())["unit"], "samples")
        self.assertEqual(list(self.folder.iterdir()), [output])

    def test_the_input_is_never_overwritten(self):
        copy = self.write("a.eventlog", LOG.read_bytes())
        (self.folder / "link").symlink_to(copy)
        cli("summary", "-o", self.folder / "link", copy, status=2)
        self.assertEqual(copy.read_bytes(), LOG.read_bytes())

    def test_a_full_disk_is_a_failure(self):
        self.assertIn("No space", cli("events", "-o", "/dev/full", LOG, status=1).stderr)
