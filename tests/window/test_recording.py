"""Recording from the window."""
from desktop import xdotool
from ghc import build, needs_ghc
from logs import GLOBAL, block, log, marker, strings, variable
from window_case import WindowCase


class Recording(WindowCase):
    @needs_ghc
    def test_from_the_dialog_to_a_comparison(self):
        with self.open() as window:
            window.activate("record")
            window.focus_dialog()
            window.type(str(build("Known", "-eventlog", "-rtsopts")))
            window.press("Tab", "Tab")
            window.type("pure 0.5")
            window.press("Tab", "ctrl+a")
            window.type(str(self.folder))
            window.press("Return")
            xdotool("windowfocus", window.id)
            window.wait_for_text("Recorded as known-1.eventlog")
            window.wait(lambda: any("crunch" in text and "Open it with" in text
                                    for text in window.texts()), "the program's output")
            window.activate("run-again")
            window.find("Differential flame graph")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()),
                         ["known-1.eventlog", "known-2.eventlog"])

    def test_a_command_from_a_file_waits_to_be_confirmed(self):
        arguments = variable(30, 0, bytes(4) + strings("touch", "was-run"))
        with self.open(self.write("run.eventlog", log(block(GLOBAL, arguments, marker(9, "m"))))) \
                as window:
            window.wait_for_text("Program")
            window.activate("try-flag", "'-A64m'")
            window.wait_for_text("-- touch was-run +RTS -A64m -RTS")
            window.wait_for_text("Run it only if you trust that file")
            window.focus_dialog()
            window.press("Return", "Escape")
            window.settle()
        self.assertEqual([path.name for path in self.folder.iterdir()], ["run.eventlog"])
