"""The pages of a snapshot, in the real window."""
import threading

import desktop
import heaps as h
from product import FIXTURES
from stub import Stub, replies_for
from test_snapshot_commands import leaking
from window_case import WindowCase

LEAKY = FIXTURES / "snapshots/ghc912-2.snapshot.zst"
LOG = FIXTURES / "snapshots/ghc912.eventlog.zst"


def find_dialog():
    return desktop.xdotool("search", "--onlyvisible", "--name", "Take Heap Snapshot")


class SnapshotPages(WindowCase):
    def wait_for_row(self, window, *cells):
        window.wait(lambda: any(set(cells) <= set(row) for row in window.rows()), cells)

    def test_from_a_growing_band_to_its_retainers(self):
        stranger = self.write("stranger.snapshot", leaking(1, h.MUT_VAR_CLEAN))
        with self.open(stranger, LEAKY, LOG) as window:
            window.click(window.find("growLeak (Leak)", "push button"))
            window.wait_for_text("stranger.snapshot is of another program")
            window.click(window.find("Show in ghc912-2.snapshot.zst", "push button"))
            window.find("Leak from growLeak")
            window.find("20,600")
            self.wait_for_row(window, "World", "field 2")
            window.press("Down", "Down")
            window.wait_for_description(window.find("Retainer graph"), "World, field 2")
            window.press("x")
            window.wait_for_text("Ignoring World at address 0x")
            self.wait_for_row(window, "TSO", "thread 4, main")
            window.press("Escape")
            self.wait_for_row(window, "World", "field 2")

    def test_census_dominators_and_inspector_by_keyboard(self):
        with self.open(LEAKY) as window:
            window.wait_for_text("The heap holds 2.28 MiB")
            window.activate("page", "'census'")
            self.wait_for_row(window, "Leak", "21,000", "492.2 KiB")
            for key, cells in [("2", ["growChain", "8,000"]),
                               ("3", ["blocked-on-mvar", "blocked on an MVar"]),
                               ("4", ['"a duplicated string"', "50"])]:
                window.press(key)
                self.wait_for_row(window, *cells)
            window.press("Return")
            self.wait_for_row(window, "World", "field 11")

            window.activate("page", "'dominators'")
            self.wait_for_row(window, "Roots", "100.0%")
            window.press("ctrl+f")
            window.type("Main.World")
            window.press("Return", "Escape")
            window.wait_for_description(window.find("Dominator graph"), "World")
            window.press("i")
            self.wait_for_row(window, "field 1", "STRef")
            window.press("Return")
            self.wait_for_row(window, "field 1", "MUT_VAR")
            window.press("alt+Left", "alt+Left")
            self.wait_for_row(window, "saved object 1", "World")
            window.press("alt+Right")
            self.wait_for_row(window, "field 4", "PAP", "0.1 KiB")

    def test_two_snapshots_compared(self):
        files = [self.write(name, leaking(length, h.MUT_VAR_CLEAN))
                 for name, length in [("before", 10), ("after", 30)]]
        with self.open("--compare", *files) as window:
            self.wait_for_row(window, "Cons", "240 B", "720 B", "+20")
            self.wait_for_row(window, "State, field 2 → MUT_VAR → Cons", "+480 B")
            window.click(window.find("Swap", "push button"))
            self.wait_for_row(window, "Cons", "−20")
        with self.open("--compare", files[0], LOG) as window:
            window.wait_for_text("only with another snapshot")
        with self.open("--compare", LOG, files[0]) as window:
            window.wait_for_text("only with another snapshot")

    def test_taking_a_snapshot_after_a_mistake_and_a_cancel(self):
        owed, may_go_on = [], threading.Event()

        def stall_once(key, reply):
            if h.kind_of(key) == h.ALL_BLOCKS and not owed:
                owed.append(reply)
                may_go_on.wait(60)
            return reply

        def take(window, path):
            window.activate("take-snapshot", path=desktop.APP_PATH)
            dialog = window.wait(find_dialog, "the dialog")
            desktop.xdotool("windowfocus", "--sync", dialog)
            window.type(path)
            window.press("Return")

        heap = h.Heap()
        replies = replies_for(heap.finish(heap.constructor("Captured")))
        with Stub(self.folder / "socket", replies, stall_once) as stub, self.open() as window:
            take(window, self.folder / "sock")
            window.wait_for_text("There is no socket")
            window.press("End", "e", "t", "Return")
            window.wait(lambda: owed, "the program paused")
            window.press("Escape")
            window.wait_for_text("As soon as it does, it will be resumed")
            window.press("Escape")
            window.wait(lambda: not find_dialog(), "the dialog close")
            may_go_on.set()
            window.wait(lambda: not stub.is_paused, "the program resumed")

            take(window, self.folder / "socket")
            window.wait_for_text("The heap holds 16 B of live data, with 100.0% in Captured")
        self.assertEqual((stub.faults, stub.is_paused), ([], False))
