"""What surrounds the pages: names for screen readers, the keyboard, help, and closing."""
import os

import desktop
from logs import GLOBAL, block, header, marker
from product import FIXTURES
from window_case import WindowCase

LOG = FIXTURES / "ledger-leaky-hc.eventlog"
CHARTS = {"time": "Flame graph", "heap": "Heap chart", "runtime": "Timeline"}
PAGES = ["time", "heap", "runtime", "events", "overview", "compare"]


class Access(WindowCase):
    def test_every_control_has_a_name(self):
        with self.open(LOG) as window:
            for page, sign in {**CHARTS, "overview": "Allocated", "events": "Kinds",
                               "compare": "Choose Files…"}.items():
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
            window.hover([node for node in window.widgets() if node.name == "other.eventlog"
                          and node.role in ["label", "page tab"]][-1])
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
    def test_closed_tabs_leave_no_run_behind(self):
        with self.open() as window:
            for turn in range(15):
                window.activate("open-uri", f"'{LOG.as_uri()}'")
                # Some are closed while they load, and the others during an analysis or an export.
                if turn % 5 > 0:
                    window.wait(lambda: window.is_enabled("page"), "the run")
                    self.assertGreater(window.count_open(LOG), 0)
                    window.activate("page", f"'{PAGES[turn % 6]}'")
                if turn % 5 == 1:
                    window.activate("export-to", f"('html', '{self.folder}/page')")
                window.activate("close")
            window.wait(lambda: window.count_open(LOG) == 0, "every run freed")

    def test_no_memory_is_lost_on_any_page(self):
        """Under the sanitizer, a leak makes the exit status other than 0."""
        with self.open(LOG, detects_leaks=True) as window:
            window.find("Flame graph")
            for page in PAGES:
                window.activate("page", f"'{page}'")
                window.activate("zoom-in")
                window.settle()
            window.activate("close")
            window.wait(lambda: window.count_open(LOG) == 0, "the run freed")

    def test_quitting_during_a_load_and_an_export(self):
        pipe, slow = self.folder / "pipe", self.folder / "slow"
        os.mkfifo(pipe)
        os.mkfifo(slow)
        with open(pipe, "r+b", buffering=0) as writer, open(slow, "r+b", buffering=0) as reader, \
                self.open(pipe) as window:
            writer.write(header() + block(GLOBAL, marker(1, "never ends")))
            window.wait_for_text("Loading")
            self.assertEqual(window.list_yielding_threads(), {"tks-job"})
            window.activate("open-uri", f"'{LOG.as_uri()}'")
            window.find("Flame graph")
            window.activate("page", "'events'")
            window.activate("export-to", f"('csv', '{slow}')")
            # The rest is more than a pipe holds, so the export cannot end.
            self.assertEqual(reader.read(7), b"time_ns")
            window.wait_for_text("Exporting")
        self.assertEqual(window.process.returncode, 0)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"pipe", "slow"})
