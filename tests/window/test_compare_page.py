"""Comparing two runs in the window."""
from logs import GLOBAL, SECOND, block, census, collection, heap_begin, log, marker, time_profile
from window_case import WindowCase

BEFORE = time_profile(["main;old"] * 300 + ["main;same"] * 100)
AFTER = time_profile(["main;same"] * 110 + ["main;fresh"] * 90)
CHANGES = [["old", "−300 ms"], ["fresh", "+90 ms"], ["same", "+10 ms"]]


def heap(leak_per_second, start_s):
    return log(block(GLOBAL, heap_begin(7),
                     *[census(s * SECOND, {"leak": s * leak_per_second << 20, "cache": 1 << 20})
                       for s in range(1, 9)]), block(0, marker(start_s * SECOND, "work")))


class ComparePage(WindowCase):
    def wait_for_rows(self, window, *expected):
        names = [name for name, _ in expected]
        # A page that was shown earlier keeps its size, so its rows are listed first.
        window.wait(lambda: [row[:2] for row in window.rows() if row[0] in names][-len(names):]
                    == list(expected), expected)

    def test_the_difference_and_linked_flame_graphs(self):
        with self.open("--compare", self.write("one", BEFORE), self.write("two", AFTER)) as window:
            self.wait_for_rows(window, *CHANGES)
            self.assertLessEqual({"−50.0%", "noise", "vanished"}, set(window.texts()))
            window.click(window.find("old", "label"))
            window.wait_for_description(window.find("Differential flame graph"), "Change: −300 ms")

            window.click(window.find("Side by Side"))
            before, after = window.find("Flame graph before"), window.find("Flame graph after")
            window.click(before, 0.9, 52)
            window.wait_for_description(after, "Main.same\nMain.hs:2:1-9\nTotal: 110 ms")
            window.press("Return")
            window.wait_for_description(after, "Showing 100 ms")
            window.press("d", "x")
            self.wait_for_rows(window, ["old", "+300 ms"], ["fresh", "−90 ms"])

    def test_a_dropped_run_is_compared_and_a_bad_one_changes_nothing(self):
        with self.open(self.write("one", heap(4, 1))) as window:
            window.drop(self.write("two", heap(1, 5)), window.find("Heap chart"))
            self.wait_for_rows(window, ["leak", "−24.0 MiB"], ["cache", "0.0 MiB"])
            window.press("Down")
            window.hover(window.find("Heap chart before"), 0.95)
            window.wait_for_description(window.find("Heap chart before"), "leak: 32.0 MiB")
            window.wait_for_description(window.find("Heap chart after"), "leak: 8.00 MiB")

            window.choose("Comparison Options", "work")
            window.wait_for_text("5.0 s – 8.0 s")
            window.drop(self.write("empty", b""), window.find("Heap chart after"))
            window.wait_for_text("Could not open empty: The file is empty")
            self.wait_for_rows(window, ["leak", "−24.0 MiB"], ["cache", "0.0 MiB"])

    def test_two_ranges_and_two_tabs(self):
        with self.open(self.write("first", AFTER), self.write("second", BEFORE)) as window:
            window.find("Flame graph")
            window.press("ctrl+d")
            window.choose("Choose a Run", "first")
            self.wait_for_rows(window, *CHANGES)
        with self.open("--page=compare", self.write("one", BEFORE)) as window:
            window.click(window.find("Two Ranges of This Run"))
            self.wait_for_rows(window, ["old", "−100 ms"], ["same", "+100 ms"])

    def test_folders_of_runs_get_a_verdict_and_margins(self):
        for side, sizes in [("old", [300, 310, 305]), ("new", [100, 104, 98])]:
            for number, size in enumerate(sizes):
                self.write(f"{side}/{number}.eventlog", time_profile(["main;work"] * size))
        with self.open("--compare", self.folder / "old", self.folder / "new") as window:
            window.wait_for_text("Better: time −67")
            window.wait_for_text("Main.work (−204 ms)")
            self.assertEqual(window.title(), "old (3 runs) → new (3 runs) – Thunkscope")
            window.wait_for_text("±")
            window.click(window.find("Swap the Sides"))
            window.wait_for_text("Worse: time +")

    def test_runs_without_profiles_compare_their_pauses(self):
        with self.open("--compare", *[
                self.write(name, log(block(0, collection(SECOND, SECOND + pause))))
                for name, pause in [("one", SECOND // 2), ("two", SECOND // 50)]]) as window:
            window.wait_for_description(window.find("Histogram"), "500 ms\t0\t1")
