"""Zooming, searching and selecting, with mouse and keyboard."""
from logs import MILLISECOND, SECOND, time_profile
from window_case import WindowCase

# One second: parse for 600 ms, then render. The second half of it is a fifth parse.
PROFILE = time_profile(["main;parse"] * 600 + ["main;Draw.render"] * 400)
THIRD_ROW_PX = 89


class Exploring(WindowCase):
    def test_zoom_search_and_select_on_the_flame_graph(self):
        with self.open(self.write("a.eventlog", PROFILE)) as window:
            flame = window.find("Flame graph")
            window.wait_for_description(flame, "Showing 1.00 s (100.0%)")

            window.click(flame, 0.8, THIRD_ROW_PX, times=2)
            self.assertIn("Draw.render", window.wait_for_description(flame, "Showing 400 ms"))
            window.press("Left")
            window.wait_for_description(flame, "Main.parse")
            window.press("Escape")
            window.wait_for_description(flame, "Showing 1.00 s")
            window.press("ctrl+plus")
            window.wait_for_description(flame, "Showing 500 ms")
            window.press("ctrl+0", "ctrl+f")

            window.type("rend")
            window.wait_for_text("400 ms (40.0%)")
            window.wait(lambda: [row[0] for row in window.rows()] == ["render"], "one row")

            strip = window.find("Time selection")
            window.drag(strip, 0.7, 0.999)
            window.wait_for_description(strip, "– 1.00 s")
            window.wait(lambda: any("Matches" in text and "(100.0%)" in text
                                    for text in window.texts()), "all of the selection match")
            window.activate("select", f"(uint64 {501 * MILLISECOND}, uint64 {SECOND})")
            window.wait_for_text("400 ms (80.0%)")

    def test_the_function_table_sorts(self):
        with self.open(self.write("a.eventlog", PROFILE)) as window:
            def wait_for_order(*names):
                window.wait(lambda: [row[0] for row in window.rows()] == list(names), names)

            wait_for_order("parse", "render", "MAIN", "main")
            window.click(window.find("Module", "label"))
            wait_for_order("render", "MAIN", "main", "parse")
            window.click(window.find("Module", "label"))
            wait_for_order("MAIN", "main", "parse", "render")
            window.click(window.find("render", "label"))
            window.wait_for_description(window.find("Flame graph"), "Draw.render")
