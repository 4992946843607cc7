"""An open file is rewritten."""
from logs import GLOBAL, SECOND, block, census, heap_begin, log, time_profile
from product import FIXTURES
from window_case import WindowCase

OLD = time_profile(["main;parse;lex"] * 600 + ["main;render"] * 400)
NEW = time_profile(["main;render"] * 100 + ["main;parse;lex"] * 200)


def heap(*sizes):
    return log(block(GLOBAL, heap_begin(7), *[census(s * SECOND, sizes) for s in (1, 2)]))


class Rerun(WindowCase):
    def test_reloading_keeps_transforms_search_and_pick(self):
        path = self.write("run.eventlog", OLD)
        with self.open(path) as window:
            flame = window.find("Flame graph")
            window.click(window.find("lex", "label"))
            window.wait_for_description(flame, "Main.lex")
            window.press("m")
            window.wait_for_text("Merge")
            window.click(window.find("parse", "label"))
            window.press("ctrl+f")
            window.type("pars")
            window.wait_for_text("Matches 600 ms")

            path.write_bytes(NEW)
            window.wait_for_text("The file has been rewritten")
            self.assertIn("Showing 1.00 s", flame.description)
            window.click(window.find("Reload", "label"))
            window.wait_for_text("Matches 200 ms")
            self.assertIn("Main.parse", window.wait_for_description(flame, "Showing 300 ms"))
            window.find("Merge: Main.lex")

    def test_comparing_with_a_run_whose_file_is_gone(self):
        path = self.write("run.eventlog", OLD)
        with self.open(path) as window:
            window.find("Flame graph")
            path.unlink()
            path.write_bytes(NEW)
            window.click(window.find("Compare With the Previous Run", "label"))
            window.wait_for_text("run.eventlog (previous)")
            window.wait(lambda: any({"lex", "600 ms", "200 ms"} <= set(row)
                                    for row in window.rows()), "both runs' figures")

    def test_the_previous_run_outlasts_reloads_of_the_new_one(self):
        path = self.write("run.eventlog", OLD)
        with self.open(path) as window:
            flame = window.find("Flame graph")
            window.activate("reload")
            window.settle()
            self.assertFalse(window.is_enabled("compare-with-previous"))
            for data, total in [(NEW[:-1000], "Showing 2"), (NEW, "Showing 300 ms"),
                                (NEW, "Showing 300 ms")]:
                path.write_bytes(data)
                window.activate("reload")
                window.wait_for_description(flame, total)
                window.wait_for_text("This is the new run")
            window.activate("compare-with-previous")
            window.wait(lambda: any({"lex", "600 ms", "200 ms"} <= set(row)
                                    for row in window.rows()), "both runs' figures")

    def test_automatic_reload_keeps_marked_bands(self):
        path = self.write("run.eventlog", heap(("cache", 3 << 20), ("leak", 1 << 20)))
        with self.open(path) as window:
            window.activate("reload-automatically", path="/io/github/thunkscope/Thunkscope")
            chart = window.find("Heap chart")
            window.click(window.find("cache", "label"))
            window.press("i")
            window.wait_for_description(chart, "The bands on show: 3.00 MiB")
            path.write_bytes(heap(("new", 1 << 20), ("leak", 9 << 20), ("cache", 5 << 20)))
            window.wait_for_description(chart, "The bands on show: 5.00 MiB")
            window.find("Isolated: cache")

    def test_every_page_survives_truncation_and_any_other_kind_of_run(self):
        path = self.write("run", (FIXTURES / "ledger-leaky-hc.eventlog").read_bytes())
        # What each page says of each file: GHC's own figures, or that the file has none.
        signs = {
            "crawler-n2.eventlog": {"time": "Flame graph", "heap": "Memory",
                                    "runtime": "Timeline", "overview": "crawler"},
            "hi-9.10.2.hp": {"heap": "Live heap by info table", "events": "No events",
                             "runtime": "No scheduler or GC"},
            "comma-9.0.2.prof": {"time": "Flame graph", "heap": "No heap profile",
                                 "overview": "Profiled time"},
            "ledger-torn.eventlog": {"heap": "Live heap by cost-centre stack", "events": " events",
                                     "runtime": "Timeline", "compare": "Did the Change Help?"},
        }
        with self.open(path) as window:
            window.find("Flame graph")
            path.write_bytes(b"")
            window.activate("page", "'events'")
            window.wait_for_text("The file has changed since it was opened")
            window.activate("reload")
            window.wait_for_text("Could not read any more")
            for name, pages in signs.items():
                path.write_bytes((FIXTURES / name).read_bytes())
                window.wait_for_text("The file has been rewritten")
                window.activate("reload")
                window.wait_for_text("This is the new run")
                for page, sign in pages.items():
                    window.activate("page", f"'{page}'")
                    window.wait_for_text(sign)
            window.wait_for_text("Garbled events were skipped")
