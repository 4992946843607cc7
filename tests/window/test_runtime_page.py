"""The Runtime and Events pages."""
from logs import (END, MILLISECOND, SECOND, binary, block, collection, fixed, header, log, marker,
                  run, stop, thread_label)
from window_case import WindowCase


def one_long_pause():
    """A pause of 1 ms every 100 ms. The seventh takes 50 ms, after waiting for “slowpoke”."""
    events = [run(start, 1) + stop(start + 20 * MILLISECOND, 1, 1)
              + fixed(11, start + 21 * MILLISECOND)
              + collection(start + 25 * MILLISECOND, start + (75 if i == 6 else 26) * MILLISECOND)
              for i, start in enumerate(range(0, SECOND, 100 * MILLISECOND))]
    return log(block(0, *events, binary(SECOND, b"\xca\xfe")),
               block(1, thread_label(1, 2, "slowpoke"), run(500 * MILLISECOND, 2),
                     stop(624 * MILLISECOND, 2, 7)))


class RuntimePage(WindowCase):
    def test_from_the_worst_pause_to_the_timeline_and_its_events(self):
        with self.open(self.write("run.eventlog", one_long_pause())) as window:
            timeline = window.find("Timeline")
            strip = window.find("Time selection")
            window.click(window.find("50.0 ms", "label", in_role="table row"), times=2)
            pause = window.wait_for_description(timeline, "Collecting: 50.0 ms")
            self.assertIn("Wait before: 4.00 ms\nLast to stop: Capability 1", pause)
            self.assertIn("slowpoke (2)", pause)
            window.wait_for_description(strip, "594 ms – 702 ms")

            window.press("e")
            window.wait_for_text("8 events")
            window.find("REQUEST_SEQ_GC", in_role="table row")
            window.press("Down", "t")
            window.wait_for_description(timeline, "624.000000 ms")
            window.press("Escape")
            window.wait_for_description(strip, "Whole run")

            window.press("ctrl+f")
            window.type("poke")
            window.click(timeline, 0.9, 0.9)
            window.wait(lambda: window.press("End") or "slowpoke" in timeline.description,
                        "the thread's track")
            window.press("Right", "Right")
            window.wait_for_description(timeline, "Reason: blocked on an MVar")
            window.press("ctrl+g")
            window.type("300ms")
            window.press("Return")
            window.wait_for_description(strip, "295.0 ms – 305.0 ms")

    def test_a_finding_leads_to_its_pause_and_events_are_filtered_and_guarded(self):
        path = self.write("run.eventlog", one_long_pause())
        with self.open("--page=overview", path) as window:
            window.click(window.find("Show the Pause", "push button"))
            window.wait_for_description(window.find("Timeline"), "Collecting: 50.0 ms")
            window.press("Escape", "ctrl+5", "ctrl+f")
            window.type("cafe")
            window.wait_for_text('bytes="cafe"')
            path.write_bytes(one_long_pause().replace(b"\xca\xfe", b"\xbe\xef"))
            window.press("BackSpace")
            window.wait_for_text("The file has changed")

    def test_the_threads_of_a_large_log_come_by_scrolling_filtering_or_listing(self):
        busy = [block(cap, *[run(i * 100, cap + 1) + stop(i * 100 + 50, cap + 1)
                             for i in range(8000)]) for cap in range(64)]
        path = self.write("busy.eventlog", log(
            block(0, thread_label(0, 64, "hindmost"), collection(0, 0)), *busy))

        def scroll(window, timeline):
            window.wait(lambda: window.press("End") or "hindmost" in timeline.description, "it")

        def search(window, timeline):
            window.press("ctrl+f")
            window.type("hind")
            window.wait_for_description(timeline, "hindmost")

        def pick_from_list(window, timeline):
            window.press("2")
            window.find("Ready", "label")
            window.wait(lambda: window.click(window.find("1", "label", "table row"))
                        or "Thread 1\n" in timeline.description, "the first thread")

        for reach_thread in [scroll, search, pick_from_list]:
            with self.subTest(reach_thread.__name__), self.open(path) as window:
                timeline = window.find("Timeline")
                window.wait_for_description(timeline, "Activity")
                reach_thread(window, timeline)
                self.assertIn("Running: 50.0%", timeline.description)

    def test_the_last_of_a_hundred_million_events(self):
        n_blocks, per_block = 500, 200_000
        with open(self.folder / "long.eventlog", "wb") as file:
            file.write(header())
            for i in range(n_blocks):
                file.write(block(0, fixed(54, i * SECOND) * per_block))
            file.write(block(0, marker(n_blocks * SECOND, "the last")) + END)
        with self.open("--page=events", self.folder / "long.eventlog") as window:
            # A gigabyte, under the sanitizers and beside other suites.
            window.wait_for_text("100,000,001 events", patience_s=120)
            window.press("End")
            window.wait_for_text('text="the last"')
