"""Keeping and sharing a view."""
import shlex
import shutil
import subprocess
import time
import unittest

import desktop
from logs import MILLISECOND, block, log, message, run, stop, time_profile
from product import FIXTURES
from window_case import WindowCase

PROFILE = time_profile(["main;parse;lex"] * 300 + ["main;check"] * 200 + ["main;parse"] * 100)


class Views(WindowCase):
    def wait_for_top(self, window, *expected):
        window.wait(lambda: list(expected) in [row[:2] for row in window.rows()], expected)

    def merge_lex(self, window, merged="400 ms"):
        window.click(window.find("lex", "label"))
        window.wait_for_text("Main.lex")
        window.press("m")
        self.wait_for_top(window, "parse", merged)

    def test_back_and_forward(self):
        with self.open(self.write("a.eventlog", PROFILE)) as window:
            self.merge_lex(window)
            window.wait(lambda: window.is_enabled("back"), "a step")
            window.press("alt+Left")
            self.wait_for_top(window, "lex", "300 ms")
            window.press("alt+Right")
            self.wait_for_top(window, "parse", "400 ms")

    def test_the_command_opens_the_same_view_and_a_chart_is_copied(self):
        with self.open(self.write("a b.eventlog", PROFILE), "--to=550ms") as window:
            self.merge_lex(window, "350 ms")
            window.press("ctrl+shift+l")
            words = shlex.split(window.wait(window.clipboard, "the command"))
            window.press("ctrl+shift+i")
            window.wait(lambda: subprocess.run(
                ["xclip", "-o", "-selection", "clipboard", "-t", "image/png"],
                capture_output=True).stdout.startswith(b"\x89PNG"), "the image")
        self.assertEqual(words[0], "thunkscope")
        with self.open(*words[1:]) as window:
            self.wait_for_top(window, "parse", "350 ms")

    def test_tabs_come_back_with_their_view_and_their_previous_run(self):
        path = self.write("a.eventlog", PROFILE)
        folders = {"XDG_STATE_HOME": str(self.folder), "XDG_CACHE_HOME": str(self.folder)}
        with self.open(path, **folders) as window:
            self.merge_lex(window)
        copies = self.folder / "thunkscope/runs"
        shutil.rmtree(copies, ignore_errors=True)
        with self.open(**folders) as window:
            self.wait_for_top(window, "parse", "400 ms")
            window.wait(lambda: [file for file in copies.glob("*") if not file.suffix], "a copy")
            path.write_bytes(time_profile(["main;check"] * 50))
            window.wait_for_text("The file has been rewritten")
            window.activate("compare-with-previous")
            self.wait_for_top(window, "lex", "−300 ms")
        with self.open(**folders) as window:
            self.wait_for_top(window, "lex", "−300 ms")

    def test_what_version_1_stored_opens(self):
        self.write("thunkscope/views.ini", (FIXTURES / "views-1.ini").read_text().replace(
            "FOLDER", self.folder.as_uri()))
        self.write("a.eventlog", PROFILE)
        with self.open(XDG_STATE_HOME=str(self.folder)) as window:
            self.wait_for_top(window, "parse", "350 ms")

    def test_a_page_takes_a_note_and_the_picked_span(self):
        path = self.write("a.eventlog", log(block(
            0, run(0, 1), message(MILLISECOND, "START request"),
            message(9 * MILLISECOND, "STOP request"), stop(10 * MILLISECOND, 1))))
        with self.open("--page=runtime", "--list=slowest", path) as window:
            window.click(window.find("8.00 ms", "label"))
            window.activate("export-with-note")
            window.focus_dialog()
            window.type("See this")
            window.press("Return")
            window.choose_file("^Export$", self.folder / "page.html")
            window.wait((self.folder / "page.html").exists, "the page")
        self.assertRegex(
            (self.folder / "page.html").read_text(),
            '(?s)id="runtime" class="is-first".*See this.*data-picked="1000000 9000000"')

    def test_help_needs_no_viewer(self):
        self.write("applications/mimeapps.list", "[Removed Associations]\n"
                   "x-scheme-handler/help=yelp.desktop;org.gnome.Yelp.desktop\n")
        with self.open(XDG_DATA_HOME=str(self.folder)) as window:
            window.click(window.find("How to Record a Profile", "label"))
            window.wait_for_text("thunkscope-cli record")

    @unittest.skipUnless(shutil.which("weston"), "needs Weston")
    def test_on_wayland(self):
        home = desktop.start_desktop()
        with subprocess.Popen(["weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                               "--socket=wayland-test", "--width=1400", "--height=900"],
                              stderr=subprocess.DEVNULL) as compositor:
            try:
                while not (home / "wayland-test").exists() and compositor.poll() is None:
                    time.sleep(0.05)
                with self.open(self.write("a.eventlog", PROFILE), GDK_BACKEND="wayland",
                               WAYLAND_DISPLAY="wayland-test") as window:
                    self.wait_for_top(window, "lex", "300 ms")
                    window.press("ctrl+1")
                    window.wait_for_text("Hottest functions")
            finally:
                compositor.terminate()
