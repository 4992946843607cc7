"""Each view of the Heap page."""
from struct import pack

from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, cost_centre, fixed,
                  gauge, heap_begin, ipe, log, marker, strings, variable)
from window_case import WindowCase

HEAP = log(block(GLOBAL, heap_begin(7),
                 *[census(s * SECOND, {"leak": s << 20, "cache": 3 << 20}) for s in range(1, 11)]),
           block(0, marker(4 * SECOND + MILLISECOND, "halfway")))
STACKS = log(block(GLOBAL, heap_begin(1), cost_centre(1, "main"), cost_centre(2, "load"),
                   cost_centre(3, "insert", "Data.Map"),
                   *[census(s * SECOND, {(1, 3): 4 << 20, (1, 2, 3): s << 20}) for s in (1, 2, 3)]))
TICKY = [variable(210, 0, pack(">QH", 9, 1) + strings("i", "go (Main) (fun)") + pack(">Q", 0x40)
                  + strings("{}")), fixed(212, SECOND), fixed(211, SECOND, "QQQQ", 9, 777, 2048, 0)]


class HeapPage(WindowCase):
    def wait_for_row(self, window, *cells):
        window.wait(lambda: any(set(cells) <= set(row) for row in window.rows()), cells)

    def test_the_chart_follows_and_makes_the_selection(self):
        with self.open(self.write("a.eventlog", HEAP)) as window:
            chart = window.find("Heap chart")
            strip = window.find("Time selection")
            window.wait_for_description(chart, "All bands: 13.0 MiB")
            window.press("Down", "Left")
            window.wait_for_description(chart, "leak: 9.00 MiB")
            self.wait_for_row(window, "leak", "9.00 MiB", "+1.00 MiB/s")

            window.click(strip, 0.1, times=2)
            window.wait_for_description(chart, "All bands: 7.00 MiB")
            self.wait_for_row(window, "leak", "4.00 MiB")

            window.press("ctrl+shift+a")
            window.wait_for_description(chart, "All bands: 13.0 MiB")
            window.drag(chart, 0.2, 0.4)
            window.wait_for_description(strip, " – ")

    def test_each_kind_of_chart_and_marked_bands(self):
        with self.open(self.write("a.eventlog", HEAP)) as window:
            chart = window.find("Heap chart")
            window.wait_for_text("It grows from 1.00 MiB to 10.0 MiB")
            window.click(window.find("cache", "label"))
            for kind in ["Normalised", "Streamgraph", "Lines"]:
                window.choose("Chart Options", kind)
                window.wait_for_description(chart, "cache: 3.00 MiB")

            window.click(window.find("cache", "label"))
            window.press("h")
            window.wait_for_description(chart, "The bands on show: 10.0 MiB")
            window.press("h", "i")
            window.wait_for_description(chart, "The bands on show: 3.00 MiB")
            window.press("ctrl+shift+c")
            window.wait(lambda: "\nleak\t" in window.clipboard(), "the copied table")

            window.press("ctrl+f")
            window.type("lea")
            window.wait(lambda: [row[0] for row in window.rows()] == ["leak"], "one row")

    def test_regrouping_and_the_flame_graph(self):
        with self.open(self.write("a.eventlog", STACKS)) as window:
            self.wait_for_row(window, "insert/load/main", "3.00 MiB")
            window.choose("Chart Options", "By Module")
            self.wait_for_row(window, "Data.Map", "7.00 MiB")

            window.click(window.find("By Stack"))
            flame = window.find("Flame graph")
            window.wait_for_description(flame, "Showing 6.00 MiB")
            window.click(window.find("At One Census"))
            window.wait_for_description(flame, "Showing 7.00 MiB")

    def test_an_info_table_and_a_ticky_counter_open_their_source(self):
        self.write("Main.hs", "\n" * 599 + "go acc = acc + 1\n")
        self.write("cabal.project", "")
        source = log(block(GLOBAL, heap_begin(8), ipe(0x40, "go_info", "go", "Main.hs:600:10-16"),
                           *TICKY, *[census(s * SECOND, {"0x40": 4096}) for s in (1, 2)]))
        with self.open(self.write("a.eventlog", source)) as window:
            self.wait_for_row(window, "THUNK", "4.00 KiB")
            window.click(window.find("go", "label"))
            window.wait_for_description(window.find("Source"), "acc + 1")
            pane = window.find("Source")
            window.wait(lambda: window.click(pane, 0.5, 0.1)
                        or 560 < pane.caret < 599, "the lines just above it")
            window.click(window.find("Ticky Counters"))
            self.wait_for_row(window, "777", "2.00 KiB")

    def test_memory_shows_without_a_heap_profile(self):
        source = log(block(0, *[gauge(50, s * SECOND, 8 << 20) + gauge(51, s * SECOND, s << 20)
                                for s in (1, 2, 3)]))
        with self.open("--page=heap", self.write("a.eventlog", source)) as window:
            window.wait_for_description(window.find("Heap chart"), "8.00 MiB")
            window.wait_for_text("-hT")
        with self.open("--page=heap", "--live", self.folder / "a.eventlog") as window:
            self.assertNotIn("8.00 MiB",
                             window.wait_for_description(window.find("Heap chart"), "3.00 MiB"))

    def test_only_what_was_measured_is_told(self):
        readings = [collection(s * SECOND, s * SECOND + 9, 1) + gauge(51, s * SECOND + 11, n << 20)
                    for s, n in [(1, 5), (2, 7), (9, 1)]]
        source = log(block(0, gauge(50, 0, 9 << 20), *readings),
                     block(GLOBAL, fixed(46, 10 * SECOND, "H", 0)))
        with self.open(self.write("exit.eventlog", source), "--page", "heap") as window:
            window.wait_for_description(window.find("Heap chart"), "7.00 MiB, as of 2.00 s")
            window.press("ctrl+4")
            window.wait_for_text("no scheduler events")
            self.assertNotIn("Running", window.texts())
