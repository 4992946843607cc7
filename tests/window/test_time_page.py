"""Each view of the Time page, transforms, search and source."""
import shutil

from logs import block, log, stack_piece, thread_label, time_profile
from product import FIXTURES
from window_case import WindowCase

# Cost centres are defined on the lines 1, 2, 3… in order of appearance.
PROFILE = time_profile(["main;parse;lex"] * 300 + ["main;parse"] * 100
                       + ["main;check;lex"] * 200 + ["main;check"] * 200 + ["GC"] * 200)
FOURTH_ROW_PX = 100
SOURCE = "main = go\nparse txt = 1\nlex input = 2\n"


class TimePage(WindowCase):
    def pick(self, window, function):
        window.click(window.find(function, "label"))
        window.wait_for_text(f"Main.{function}")

    def wait_for_rows(self, window, *expected):
        window.wait(lambda: [row[:2] for row in window.rows()[:len(expected)]] == list(expected),
                    expected)

    def test_each_view_shows_the_same_costs(self):
        with self.open(self.write("a.eventlog", PROFILE)) as window:
            flame = window.find("Flame graph")
            self.wait_for_rows(window, ["lex", "500 ms"])

            window.press("1")
            window.wait(lambda: flame.description == "Showing 1.00 s", "a time axis")
            window.click(flame, 0.5, FOURTH_ROW_PX, times=2)
            self.assertRegex(window.wait_for_description(flame, "Total: 200 ms (20.0%)"),
                             r"Showing (19\d|20\d) ms\nMain.lex")

            window.press("3")
            callers = window.find("Callers", "image")
            window.wait_for_description(callers, "Showing 500 ms (50.0%)")
            window.click(callers, 0.2, 0.1)
            window.press("Up", "Up")
            window.wait_for_description(callers, "Total: 300 ms (30.0%)")
            window.press("Return")
            window.wait_for_description(window.find("Callees", "image"), "Showing 400 ms")

            window.press("4")
            self.wait_for_rows(window, ["MAIN", "1.00 s"], ["main", "0.80 s"], ["parse", "0.40 s"])
            window.press("i")
            self.wait_for_rows(window, ["lex", "500 ms"], ["check", "200 ms"])
            window.click(window.find("lex", "label"), times=2)
            self.wait_for_rows(window, ["lex", "500 ms"], ["parse", "300 ms"], ["check", "200 ms"])

    def test_transforms_stack_up_and_come_off(self):
        with self.open(self.write("a.eventlog", PROFILE)) as window:
            self.pick(window, "lex")
            window.press("m")
            self.wait_for_rows(window, ["parse", "400 ms"], ["check", "400 ms"])
            window.settle()
            window.click(window.find("parse", "label"), 20, button=3)
            window.find("Drop Samples With This Function")
            window.press("Escape", "d")
            window.wait_for_description(window.find("Flame graph"), "Showing 600 ms")

            window.click(window.find("Merge: Main.lex", "push button"))
            self.wait_for_rows(window, ["lex", "200 ms"], ["check", "200 ms"])
            self.assertIn("Drop: Main.parse", window.texts())

    def test_search_steps_through_matches_and_copies(self):
        with self.open(self.write("a.eventlog", PROFILE)) as window:
            window.click(window.find("Regular Expression"))
            window.press("ctrl+f")
            window.type("l.x$")
            window.wait_for_text("Matches 500 ms (50.0%)")
            window.press("Return", "Return")
            window.wait_for_text("2 of 2")
            window.press("Escape", "ctrl+shift+c")
            window.wait(lambda: window.clipboard().startswith(
                "Main.lex (Main.hs:3:1-9)\nMain.check (Main.hs:4:1-9)\n"), "the copied stack")

    def test_source_is_found_in_the_project_or_asked_for_once(self):
        self.write("project/cabal.project", "")
        self.write("project/package/Main.hs", SOURCE)
        with self.open(self.write("project/logs/a.eventlog", PROFILE)) as window:
            self.pick(window, "lex")
            window.wait_for_description(window.find("Source"), "lex input")

        elsewhere = self.write("a.eventlog", PROFILE)
        with self.open(elsewhere) as window:
            self.pick(window, "parse")
            window.find("Choose Folder…", "label").push()
            window.choose_file("Choose the Project Folder", self.folder / "project")
            window.wait_for_description(window.find("Source"), "parse txt")
        with self.open(elsewhere) as window:
            self.pick(window, "lex")
            window.wait_for_description(window.find("Source"), "lex input")

    def test_costs_never_stand_beside_the_lines_of_another_file(self):
        self.write("project/cabal.project", "")
        own = self.write("project/package/Main.hs", SOURCE)
        twin = self.write("project/twin/Main.hs", SOURCE.replace("input", "twins"))
        self.write("project/a-tool/Main.hs", "main = print 1\nwork = 1\n")
        with self.open(self.write("project/a.eventlog", PROFILE)) as window:
            self.pick(window, "lex")
            window.wait_for_text("Several packages have such a file")
            twin.unlink()
            self.pick(window, "parse")
            window.wait_for_description(window.find("Source"), "parse txt")
            own.write_text("import Data.List\n" + SOURCE)
            self.pick(window, "lex")
            window.wait_for_text("has changed since the run")

    def test_going_from_one_real_source_file_to_another(self):
        shutil.copytree(FIXTURES.parent / "benchmark/workloads/minml", self.folder / "minml")
        path = shutil.copy(FIXTURES / "minml-hc.eventlog", self.folder / "minml")
        with self.open(path) as window:
            window.click(window.find("classify", "label"))
            source, seen = window.find("Source"), set()
            window.wait(lambda: window.press("Down") or window.settle()
                        or seen.add(source.description) or len(seen) > 5, "six spans")

    def test_a_report_has_weights_and_no_time_axis(self):
        with self.open(FIXTURES / "ledger-leaky-hc.prof") as window:
            self.wait_for_rows(window, ["priceOf", "353 ms"])
            self.assertFalse({"Time Order", "Time selection"} & set(window.texts()))
            window.choose("View Options", "Allocation")
            # 1,155,260,600 bytes, by the report.
            window.wait_for_description(window.find("Flame graph"), "Showing 1.08 GiB")

    def test_sampled_stacks_a_hundred_thousand_frames_deep(self):
        pieces = [stack_piece(i, [2, 3] * 2500, last=False) for i in range(1, 21)]
        data = log(block(0, *pieces, stack_piece(30, [9]), stack_piece(40, [2], thread=2),
                         thread_label(50, 1, "worker")))
        with self.open(self.write("a.eventlog", data)) as window:
            flame = window.find("Flame graph")
            window.wait_for_description(flame, "Showing 2 samples")
            window.click(window.find("0x9", "label"))
            window.wait_for_text("99902 more frames")
            window.press("3")
            window.wait_for_description(window.find("Callers", "image"), "Showing 1 sample")
            window.press("1")
            window.wait_for_description(flame, "Total: 1 sample")
            window.press("4")
            window.find("Function and Its Callees")
            window.press("2")
            window.choose("View Options", "Split by Thread")
            window.click(flame, 0.25, 0.9)
            window.press("Escape", "Escape", "Down", "Down")
            window.wait_for_description(flame, "thread 1 (worker)")
