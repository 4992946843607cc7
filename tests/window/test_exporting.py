"""Exports follow what the window shows."""
from logs import MILLISECOND, SECOND, time_profile
from window_case import WindowCase

PROFILE = time_profile(["main;parse;lex"] * 600 + ["main;Draw.render"] * 400)


class Exporting(WindowCase):
    def export(self, window, format, name):
        window.activate("export-to", f"('{format}', '{self.folder / name}')")
        window.wait((self.folder / name).exists, name)
        return (self.folder / name).read_text()

    def test_selection_transforms_table_and_comparison(self):
        path = self.write("run.eventlog", PROFILE)
        with self.open(path) as window:
            window.click(window.find("lex", "label"))
            window.wait_for_description(window.find("Flame graph"), "Main.lex")
            window.press("m")
            window.wait_for_text("Merge")
            window.activate("select", f"(uint64 {501 * MILLISECOND}, uint64 {SECOND})")
            window.wait_for_text("500 ms")
            self.assertEqual(self.export(window, "folded", "stacks"),
                             "MAIN.MAIN;Main.main;Draw.render 400\n"
                             "MAIN.MAIN;Main.main;Main.parse 100\n")
            window.wait(lambda: window.rows()[0][0] == "render", "the table follow")
            self.assertIn("\nrender,0.8,0.8,400,400,", self.export(window, "csv", "table"))

            window.press("ctrl+e")
            window.choose_file("^Export$", self.folder / "page.html")
            window.wait((self.folder / "page.html").exists, "the page")
            self.assertIn('chip">Merge', (self.folder / "page.html").read_text())

            window.activate("close")
            window.find("run.eventlog", "label")
            self.assertNotIn("page.html", window.texts())
            window.activate("open-uri", f"'{path.as_uri()}'")
            window.find("Flame graph")

            window.activate("export-to", f"('html', '{path}')")
            window.wait_for_text("which is never overwritten")
            self.assertEqual(path.read_bytes(), PROFILE)

        with self.open("--compare", path, self.write("new", time_profile(["main"] * 9))) as window:
            window.wait(window.rows, "the comparison")
            self.assertIn("Total before: 600 ms", self.export(window, "flame", "difference.svg"))
