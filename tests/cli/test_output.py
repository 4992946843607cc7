"""Output loses no data, and leaks none."""
import gzip
import os
import signal
import stat
import subprocess
import time

from logs import (GLOBAL, SECOND, block, collection, cost_centre, fixed, log, marker, sample,
                  strings, variable)
from product import CLI, FIXTURES, ScratchCase, cli, report

LOG = FIXTURES / "ledger-leaky-hc.eventlog"
ARGUMENTS = ["/home/ada/bin/app", "--password=hunter2", "+RTS", "-N2", "-ol/home/ada/a.eventlog",
             "-RTS", "--", "+RTS", "-hunter2"]
SECRET = log(block(GLOBAL, variable(30, 0, bytes(4) + strings(*ARGUMENTS)),
                   fixed(168, 0, "Q", 1000), cost_centre(1, "f", "Main", "/home/ada/Main.hs:1:1"),
                   sample(5, [1])),
             block(0, collection(1, 2), marker(SECOND, "a"), marker(2 * SECOND, "b")))


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


class Targets(ScratchCase):
    def test_a_profile_is_never_replaced_by_another_kind_of_file(self):
        profiles = [LOG.read_bytes(), LOG.read_bytes()[:100], gzip.compress(LOG.read_bytes()),
                    (FIXTURES / "ledger-leaky-hc.prof").read_bytes(),
                    (FIXTURES / "hi-9.10.2.hp").read_bytes()]
        for number, data in enumerate(profiles):
            target = self.write("first", data)
            for command in [["export", "html"], ["summary"]] + [["slice"]] * (number > 2):
                self.assertIn("is a profile", cli(*command, "-o", target, LOG, status=2).stderr)
                self.assertEqual(target.read_bytes(), data)

    def test_a_slice_replaces_an_earlier_one(self):
        for start in ["0.1s", "0.2s"]:
            cli("slice", "--from", start, "-o", self.folder / "piece", LOG)

    def test_an_open_descriptor_is_added_to(self):
        path = self.write("log.txt", "")
        for name, redirection in [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"),
                                  ("/dev/fd/3", "3>>"), ("/proc/self/fd/1", ">>")]:
            path.write_text("earlier\n")
            subprocess.run(["sh", "-c", f'"$0" top -o {name} "$1" {redirection}"$2"', CLI, LOG,
                            path], check=True)
            self.assertEqual(path.read_text(), "earlier\n" + cli("top", LOG).stdout)

    def test_a_read_only_file_is_spared(self):
        target = self.write("out", "old")
        target.chmod(0o444)
        self.assertIn("read-only", cli("top", "-o", target, LOG, status=1).stderr)
        self.assertEqual(target.read_text(), "old")

    def test_permissions_and_links_are_kept(self):
        target = self.write("out", "old")
        target.chmod(0o664)
        (self.folder / "link").symlink_to(target)
        cli("top", "-o", self.folder / "link", LOG)
        self.assertEqual((target.read_text(), mode_of(target)), (cli("top", LOG).stdout, 0o664))
        self.assertTrue((self.folder / "link").is_symlink())

    def test_a_failure_spares_a_file_however_it_is_linked(self):
        target = self.write("out", "old")
        (self.folder / "soft").symlink_to(target)
        for name in ["out", "soft", "hard", "new"]:
            if name == "hard":
                os.link(target, self.folder / name)
            before = sorted(self.folder.iterdir())
            result = subprocess.run(["sh", "-c", 'ulimit -f 8; "$0" events -o "$1" "$2"', CLI,
                                     self.folder / name, LOG], capture_output=True, text=True)
            self.assertIn("too large", result.stderr)
            self.assertEqual((target.read_text(), sorted(self.folder.iterdir())), ("old", before))

    def test_an_interrupt_leaves_nothing_behind(self):
        samples = [f"BEGIN_SAMPLE {i}\nb{i}\t1\nEND_SAMPLE {i}\n" for i in range(1, 9000)]
        source = self.write("wide.hp", 'JOB "a"\nSAMPLE_UNIT "seconds"\n' + "".join(samples))
        with subprocess.Popen([CLI, "heap", "--bands=0", "--json", "-o", self.folder / "out",
                               source], stderr=subprocess.DEVNULL) as process:
            while not any(path.stat().st_size for path in self.folder.glob(".*")):
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(list(self.folder.iterdir()), [source])

    def test_the_ending_says_how_to_pack(self):
        plain = cli("events", LOG).stdout.encode()
        for name, unpacker in [("a.gz", "gzip"), ("a.zst", "zstd")]:
            cli("events", "-o", self.folder / name, LOG)
            self.assertEqual(subprocess.check_output([unpacker, "-dc", self.folder / name]), plain)
        cli("export", "flame", "-o", self.folder / "a.svg.gz", LOG)
        self.assertIn(b"<svg", gzip.decompress((self.folder / "a.svg.gz").read_bytes()))
        cli("events", "-o", self.folder / "a.xz", LOG, status=2)

    def test_no_two_formats_share_a_default_name(self):
        source = self.write("a.eventlog", LOG.read_bytes())
        formats = ["html", "flame", "heap-chart", "speedscope", "pprof", "trace", "chart-json",
                   "thumbnail", "slice"]
        for format in formats:
            cli("export", format, source)
        self.assertEqual(len(list(self.folder.iterdir())), 1 + len(formats))


class Privacy(ScratchCase):
    def shared(self, *command):
        cli(*command, "-o", self.folder / "out", self.write("a.eventlog", SECRET))
        return (self.folder / "out").read_bytes()

    def test_what_is_shared_has_no_arguments_unless_asked(self):
        for command in ["export html", "export csv --table=summary", "export csv --table=events",
                        "slice", "slice --from=1.5s"]:
            with self.subTest(command):
                data = self.shared(*command.split())
                self.assertNotIn(b"hunter2", data)
                self.assertNotRegex(data, rb"/home/ada/(bin|a\.event)")
                self.assertIn(b"-N2", data)
                self.assertIn(b"hunter2", self.shared(*command.split(), "--show-arguments"))
                (self.folder / "out").unlink()

    def test_pages_and_pictures_name_no_home_folder(self):
        for format in ["html", "flame"]:
            self.assertNotIn(b"/home/ada", self.shared("export", format))
            self.assertIn(b"~/Main.hs", self.shared("export", format))

    def test_a_slice_keeps_the_name_and_the_flags_of_the_runtime(self):
        self.assertEqual(report("summary", self.shared("slice"))["command_line"],
                         "app +RTS -N2 -ola.eventlog")

    def test_a_slice_is_no_more_open_than_its_source(self):
        source = self.write("a.eventlog", SECRET)
        self.addCleanup(os.umask, os.umask(0o002))
        for mode in [0o664, 0o644, 0o640, 0o600]:
            source.chmod(mode)
            for name in ["again", f"new{mode}"]:
                cli("slice", source, "-o", self.folder / name)
                self.assertEqual(mode_of(self.folder / name) & ~mode, 0)
