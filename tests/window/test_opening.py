"""Each way to open a file, and what is shown while and when that fails."""
import os
import subprocess

from logs import header
from product import FIXTURES, WINDOW
from window_case import WindowCase

LEDGER = FIXTURES / "ledger-leaky-hc.eventlog"
CRAWLER = FIXTURES / "crawler-n2.eventlog"


class Opening(WindowCase):
    def test_chooser_second_instance_tabs_and_recent_files(self):
        with self.open() as window:
            window.wait_for_text("Profile a Haskell Program")
            window.press("ctrl+o")
            window.choose_file("Open Profile", LEDGER)
            window.find("Flame graph")
            self.assertEqual(window.title(), "ledger-leaky-hc.eventlog – Thunkscope")

            subprocess.run([WINDOW, "--page", "heap", CRAWLER], check=True, timeout=60,
                           env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
            window.wait_for_text("./crawler-plain 150 +RTS -hT -l")
            window.find("Copy", "push button").push()
            window.wait(lambda: window.clipboard().endswith("--heap type -- ./crawler-plain 150"),
                        "the copied command")

            window.press("ctrl+w", "ctrl+w")
            window.wait_for_text("Recent Files")
            window.click(window.find(CRAWLER.name, "label"))
            window.wait_for_text("GC Pauses")

    def test_dropping_a_file(self):
        with self.open() as window:
            window.drop(LEDGER, window.find("Profile a Haskell Program"))
            window.find("Flame graph")

    def test_the_overview_has_the_figures_of_rts_s(self):
        with self.open("--page", "overview", LEDGER) as window:
            window.wait_for_text("Maximum residency")
            # 1,880,180,488 bytes allocated, 35,677,768 resident and 457 collections, by +RTS -s.
            self.assertLessEqual({"ledger-threaded", "9.0.2", "1.75 GiB", "34.0 MiB", "457"},
                                 set(window.texts()))

    def test_the_example(self):
        with self.open("--example") as window:
            window.wait_for_text("goes to Report.customers")
            window.find("Show the Band", "push button").push()
            window.find("Heap chart")
            window.activate("page", "'compare'")
            window.wait_for_text("The cost fell most in Report.customers")

    def test_a_refusal_names_its_cause(self):
        with self.open(self.write("<b>&.eventlog", header())) as window:
            window.wait_for_text("header but no events")

    def test_a_cut_log_opens_with_a_warning(self):
        with self.open(self.write("cut", LEDGER.read_bytes()[:-5000])) as window:
            window.wait_for_text("The log ends early")
            window.click(window.find("Details", "label"))
            window.wait_for_text("Bytes Lost")
            window.press("Escape")

    def test_loading_shows_progress_and_can_be_cancelled(self):
        os.mkfifo(self.folder / "pipe")
        with self.open(self.folder / "pipe") as window, open(self.folder / "pipe", "wb") as pipe:
            pipe.write(LEDGER.read_bytes()[:102400])
            pipe.flush()
            window.wait_for_text("100 KiB")
            window.click(window.find("Cancel", "label"))
            window.wait_for_text("Profile a Haskell Program")

    def test_wrong_usage_needs_no_display(self):
        for arguments in [["--page", "nowhere"], ["--frob"]]:
            result = subprocess.run([WINDOW, *arguments], capture_output=True,
                                    env={"ASAN_OPTIONS": "detect_leaks=0"})
            self.assertEqual(result.returncode, 2)
