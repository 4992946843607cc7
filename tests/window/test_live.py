"""A followed log ends with the figures of the finished file."""
import os
import random
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import desktop
from logs import (END, GLOBAL, MILLISECOND, SECOND, block, census, cost_centre, fixed, header,
                  heap_begin, sample)
from product import FIXTURES, WINDOW, cli, report
from window_case import WindowCase


class LiveCase(WindowCase):
    def export(self, window, format, name):
        window.activate("export-to", f"('{format}', '{self.folder / name}')")
        window.wait((self.folder / name).exists, name)
        return self.folder / name

    def assert_figures_of(self, window, path):
        window.activate("page", "'overview'")
        self.assertEqual(self.export(window, "csv", "summary.csv").read_text(),
                         cli("export", "csv", "--table=summary", path).stdout)

    def answer(self, window, dialog_text, key):
        window.wait_for_text(dialog_text)
        window.focus_dialog()
        window.press(key)
        window.wait(lambda: dialog_text not in window.texts(), "the dialog close")
        desktop.xdotool("windowfocus", window.id)


class RealProgram(LiveCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.program = folder / "chatter"
        subprocess.run(["ghc", "-v0", "-eventlog", "-rtsopts", "-outputdir", folder, "-o",
                        cls.program, FIXTURES / "Chatter.hs"], check=True)

    def run_watched(self, window, path):
        with subprocess.Popen([self.program, "+RTS", "-l", f"-ol{path}"],
                              stdin=subprocess.PIPE) as program:
            window.wait_for_text("Live: 2.")
            window.wait_for_text(" events")
            program.communicate(b"\n", timeout=60)

    def assert_whole(self, path):
        self.assertTrue(report("summary", path)["complete"])
        self.assertEqual(cli("events", "--search=message number", path).stdout.count("\n"), 200000)

    def test_a_file(self):
        path = self.folder / "chatter.eventlog"
        with self.open("--follow", "--page=events", path) as window:
            window.wait_for_text("Waiting for the Program")
            self.run_watched(window, path)
            window.wait(lambda: not any("Live:" in text for text in window.texts()), "the end")
            self.assert_whole(path)
            self.assert_figures_of(window, path)

    def test_a_fifo(self):
        path = self.folder / "pipe"
        os.mkfifo(path)
        with self.open("--follow", "--page=events", path) as window:
            self.run_watched(window, path)
            window.wait_for_text("The stream ended")
            saved = self.export(window, "stream", "saved.eventlog")
            self.assert_whole(saved)
            self.assert_figures_of(window, saved)


def censuses(first, last):
    return block(GLOBAL, *[census(s * SECOND, {"leak": s << 20}) for s in range(first, last + 1)],
                 closed=last * SECOND)


class MockServer(LiveCase):
    def listen(self, family, address):
        server = self.enterContext(socket.socket(family))
        server.settimeout(desktop.PATIENCE_S)
        server.bind(address)
        server.listen()
        return server

    def send(self, client, data):
        pieces = random.Random(len(data))
        while data:
            data = data[client.send(data[:pieces.randint(1, 90)]):]
            time.sleep(0.002)

    def test_pieces_delays_a_drop_and_commands(self):
        path = self.folder / "socket"
        server = self.listen(socket.AF_UNIX, str(path))
        with self.open("--connect", f"unix:{path}") as window:
            with server.accept()[0] as client:
                self.send(client, header())
                window.wait_for_text("flushEventLog")
                self.send(client, block(GLOBAL, heap_begin(7), closed=1) + censuses(11, 13))
                chart = window.find("Heap chart")
                window.wait_for_description(chart, "All bands: 13.0 MiB")
                self.send(client, censuses(14, 15))
                window.wait_for_description(chart, "All bands: 15.0 MiB")

                window.choose("Control", "Take One Census")
                self.assertEqual(client.recv(100), b"\xf0\x9e\x97\x8c\0\x0feventlog-socket\5")
                window.activate("control", "'start-stacks'")
                self.assertEqual(client.recv(100), b"\xf0\x9e\x97\x8c\0\x12ghc-stack-profiler\1")

                window.activate("select", f"(uint64 {11 * SECOND}, uint64 {12 * SECOND})")
                self.send(client, censuses(16, 16)[:40])
            with server.accept()[0] as client:
                self.send(client, header() + censuses(20, 21))
                window.wait_for_text("Live: ")
                window.wait_for_description(chart, "All bands: 12.0 MiB")
                window.activate("select-whole-run")
                window.wait_for_description(chart, "All bands: 21.0 MiB")
                window.activate("stop-following")
                window.wait_for_text("The stream ended")
                self.assertFalse([text for text in window.texts() if "ends early" in text])

            for keys in ["ctrl+w", "ctrl+q"]:
                window.press(keys)
                self.answer(window, "Save the Stream?", "Escape")
            saved = self.export(window, "stream", "saved.eventlog")
            summary = report("summary", saved)
            self.assertEqual((summary["heap"]["censuses"], summary["gaps"], summary["complete"]),
                             (7, 1, True))
            self.assert_figures_of(window, saved)

    def test_a_rerun_is_received_whole_and_compare_leaves_the_focus_alone(self):
        server = self.listen(socket.AF_UNIX, str(self.folder / "socket"))
        with self.open("--connect", f"unix:{self.folder}/socket") as window:
            with server.accept()[0] as client:
                client.sendall(header() + censuses(3, 4))
                window.wait_for_description(window.find("Heap chart"), "All bands: 4.00 MiB")
            with server.accept()[0] as client:
                client.sendall(header() + censuses(1, 6))
                window.wait_for_text("started again")
                client.sendall(censuses(7, 8))
                self.export(window, "stream", "first.eventlog")
                window.activate("compare-with-previous")
                window.wait(lambda: any({"4.00 MiB", "8.00 MiB"} <= set(row)
                                        for row in window.rows()), "both runs' peaks")
                window.press("ctrl+f")
                client.sendall(censuses(9, 9))
                window.wait(lambda: any("9.00 MiB" in row for row in window.rows()), "an update")
                window.type("nothing")
                window.wait(lambda: not any("9.00 MiB" in row for row in window.rows()),
                            "the search take the keys")
                client.sendall(censuses(10, 11)[:-30])
            window.activate("stop-following")
            window.wait_for_text("The stream ended")
            second = self.export(window, "stream", "second.eventlog")
        for path, count in [(self.folder / "first.eventlog", 2), (second, 10)]:
            summary = report("summary", path)
            self.assertEqual((summary["heap"]["censuses"], summary["complete"]), (count, True))

    def test_a_stack_too_thin_to_draw_is_found_in_a_long_stream(self):
        def samples(first, end):
            return block(GLOBAL, *[sample((ms + 1) * MILLISECOND, [1, 3] if ms == 5 else [1, 2, 2])
                                   for ms in range(first, end)], closed=end * MILLISECOND)

        server = self.listen(socket.AF_UNIX, str(self.folder / "socket"))
        with self.open("--page=time", "--connect", f"unix:{self.folder}/socket") as window, \
                server.accept()[0] as client:
            client.sendall(header() + block(
                GLOBAL, fixed(168, 0, "Q", MILLISECOND), closed=1,
                *[cost_centre(i + 1, name) for i, name in enumerate(["main", "common", "rare"])]))
            client.sendall(samples(0, 40000))
            flame = window.find("Flame graph")
            window.wait_for_description(flame, "Showing 40.0 s")
            client.sendall(samples(40000, 41000))
            window.wait_for_description(flame, "Showing 41.0 s")

            window.click(window.find("rare", "label"))
            window.wait_for_description(flame, "Total: 1.00 ms")
            window.press("Escape", "Escape")
            for end in [42000, 43000]:
                client.sendall(samples(end - 1000, end))
                window.wait_for_description(flame, f"Showing {end // 1000}.0 s")
            window.press("ctrl+f")
            window.type("rare")
            window.wait_for_text("Matches 1.00 ms")
            window.activate("stop-following")
            window.wait_for_text("The stream ended")
            self.export(window, "stream", "saved.eventlog")

    def test_the_dialog_tcp_and_discarding(self):
        server = self.listen(socket.AF_INET, ("127.0.0.1", 0))
        with self.open() as window:
            window.activate("ask-to-connect")
            window.wait_for_text("Connect to a Program")
            window.focus_dialog()
            window.press("ctrl+a")
            window.type(f"tcp:127.0.0.1:{server.getsockname()[1]}")
            window.press("Return")
            with server.accept()[0] as client:
                self.send(client, header() + censuses(1, 2))
                window.wait_for_description(window.find("Heap chart"), "All bands: 2.00 MiB")
                window.activate("close")
                self.answer(window, "Save the Stream?", "alt+d")
                self.assertEqual(client.recv(1), b"")

    def test_standard_input_reaches_the_first_instance(self):
        with self.open() as window:
            data = header() + censuses(1, 4) + END
            subprocess.run([WINDOW, "--follow", "-"], input=data, check=True,
                           env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
            window.wait_for_text("The stream ended")
            self.assertEqual(self.export(window, "stream", "saved").read_bytes(), data)

    def test_a_bad_address_is_bad_usage(self):
        for address in ["localhost:80", "tcp:host", "unix:", "unix:/" + "x" * 200]:
            result = subprocess.run([WINDOW, "--connect", address], capture_output=True, text=True,
                                    env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
            self.assertEqual((result.returncode, "unix:PATH" in result.stderr), (2, True))
