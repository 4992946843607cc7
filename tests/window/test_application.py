"""What surrounds the pages: names for screen readers, the keyboard, help, and closing."""
import os
import unittest
from pathlib import Path

import desktop
from logs import GLOBAL, block, header, marker
from product import FIXTURES
from window_case import WindowCase

LOG = FIXTURES / "ledger-leaky-hc.eventlog"
CHARTS = {"time": "Flame graph", "heap": "Heap chart", "runtime": "Timeline"}
PAGES = ["time", "heap", "runtime", "events", "overview", "compare"]
HEAP_PROBE = os.environ.get("TKS_HEAP_PROBE_LIBRARY")


class Access(WindowCase):
    def test_every_control_has_a_name(self):
        with self.open(LOG) as window:
            for page, sign in {**CHARTS, "overview": "Allocated", "events": "Kinds",
                               "compare": "Choose a File…"}.items():
                window.activate("page", f"'{page}'")
                window.find(sign)
                nameless = [node.extents for node in window.widgets()
                            if node.role == "push button" and not node.name
                            and not any(part.name for part in node.walk())]
                self.assertEqual(nameless, [], page)

    def test_tab_reaches_each_chart_and_leaves_it(self):
        with self.open(LOG) as window:
            for page, name in CHARTS.items():
                window.activate("page", f"'{page}'")
                chart = window.find(name, "image")
                window.wait(lambda: chart.has_focus, f"the focus on {name}")
                window.press("shift+Tab")
                window.wait(lambda: not chart.has_focus, "the focus leave")
                window.wait(lambda: chart.has_focus or window.press("Tab"), "the focus return")

    def test_keys_work_after_escape_from_a_submenu(self):
        with self.open(LOG) as window:
            window.find("Flame graph")
            window.press("F10")
            window.wait(lambda: any(node.has_focus and "Export" in [p.name for p in node.walk()]
                                    for node in window.widgets()) or window.press("Down"), "Export")
            window.press("Return")
            window.settle()
            window.press("Escape")
            window.wait(lambda: window.press("ctrl+3") or "Heap chart" in window.texts(),
                        "the heap")

    def test_a_tab_that_is_dragged_out_gets_a_window(self):
        with self.open(LOG, self.write("other.eventlog", LOG.read_bytes())) as window:
            window.find("Flame graph")
            window.hover([node for node in window.widgets() if node.name == "other.eventlog"][-1])
            desktop.xdotool("mousedown", 1)
            # To the header bar: the page would take it back, and on a bare root window GDK never
            # finishes a drag.
            for x, y in [(900, 90), (900, 200), (800, 400), (300, 28), (250, 26)]:
                desktop.xdotool("sleep", 0.2, "mousemove", x, y)
            desktop.xdotool("sleep", 0.3, "mouseup", 1)
            window.wait(lambda: window.title().startswith("ledger") and desktop.xdotool(
                "search", "--onlyvisible", "--name", "other.eventlog"), "two windows")
            (self.folder / "other.eventlog").write_bytes(LOG.read_bytes()[:-9])
            window.wait_for_text("The file has been rewritten")

    def test_only_our_own_workers_yield_to_the_main_thread(self):
        with self.open(LOG) as window:
            window.find("Flame graph")
            window.settle()
            threads = [path.read_text().rsplit(")", 1)
                       for path in Path(f"/proc/{window.process.pid}/task").glob("*/stat")]
        self.assertEqual({name.split("(")[1] for name, fields in threads
                          if int(fields.split()[16]) == os.nice(0) + 5}, {"tks-job"})

    def test_the_list_of_keys(self):
        with self.open() as window:
            window.press("ctrl+question")
            window.wait_for_text("Merge it into its callers")

    def test_each_page_has_its_topic(self):
        asked = self.folder / "asked"
        viewer = self.write("viewer", f'#!/bin/sh\necho "$1" >>{asked}\n')
        viewer.chmod(0o700)
        self.write("applications/viewer.desktop",
                   f"[Desktop Entry]\nType=Application\nName=Viewer\nExec={viewer} %u\n")
        self.write("applications/mimeapps.list",
                   "[Default Applications]\nx-scheme-handler/help=viewer.desktop\n")
        asked.touch()
        with self.open(LOG, XDG_DATA_HOME=str(self.folder)) as window:
            window.find("Flame graph")
            for count, page in enumerate(["overview", *CHARTS, "events", "compare"], 1):
                window.activate("page", f"'{page}'")
                window.press("F1")
                window.wait(lambda: len(asked.read_text().split()) == count, f"help on {page}")
        topics = {uri.removeprefix("help:thunkscope/") for uri in asked.read_text().split()}
        self.assertEqual(len(topics), 6)
        self.assertLess(topics, {page.stem for page in FIXTURES.glob("../../help/C/*.page")})


class Closing(WindowCase):
    def count_open(self, window, path):
        """A run keeps its file open, so this is how many are alive."""
        return sum(os.path.realpath(link) == str(path)
                   for link in Path(f"/proc/{window.process.pid}/fd").iterdir())

    def test_fifty_tabs_leave_no_run_behind(self):
        with self.open() as window:
            for turn in range(50):
                window.activate("open-uri", f"'{LOG.as_uri()}'")
                # Some are closed while they load, and the others during an analysis or an export.
                if turn % 5 > 0:
                    window.wait(lambda: window.is_enabled("page"), "the run")
                    self.assertGreater(self.count_open(window, LOG), 0)
                    window.activate("page", f"'{PAGES[turn % 6]}'")
                if turn % 5 == 1:
                    window.activate("export-to", f"('html', '{self.folder}/page')")
                window.activate("close")
            window.wait(lambda: self.count_open(window, LOG) == 0, "every run freed")

    @unittest.skipUnless(HEAP_PROBE, "needs the C library's own allocator")
    def test_closed_tabs_leave_no_widgets_behind(self):
        probe = self.folder / "probe"
        os.mkfifo(probe)
        with self.open(LD_PRELOAD=HEAP_PROBE, TKS_HEAP_PROBE=str(probe)) as window:
            def open_and_close(n_tabs):
                for _ in range(n_tabs):
                    window.activate("open-uri", f"'{LOG.as_uri()}'")
                    window.wait(lambda: window.is_enabled("page"), "the run")
                    for page in PAGES:
                        window.activate("page", f"'{page}'")
                    window.activate("close")
                window.wait(lambda: self.count_open(window, LOG) == 0, "every run freed")

            # For a moment after a close up to 5 MB more is in use. Only a leak stays.
            def least_in_use():
                return min(int(probe.read_text()) for _ in range(10))

            # The first few fill GTK's caches. A tab's source views, or its menus, are over 100 kB.
            open_and_close(10)
            before = least_in_use()
            open_and_close(20)
            window.wait(lambda: (least_in_use() - before) / 20 < 80_000,
                        "less than 80 kB left for each tab")

    def test_quitting_during_a_load_and_an_export(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(pipe, "r+b", buffering=0) as writer, self.open(pipe) as window:
            writer.write(header() + block(GLOBAL, marker(1, "never ends")))
            window.wait_for_text("Loading")
            window.activate("open-uri", f"'{LOG.as_uri()}'")
            window.find("Flame graph")
            window.activate("export-to", f"('trace', '{self.folder}/trace')")
        self.assertLessEqual({path.name for path in self.folder.iterdir()}, {"pipe", "trace"})
