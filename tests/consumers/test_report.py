"""The web page, used with mouse and keyboard in a real browser."""
import unittest

from browser import CHROMIUM, Browser
from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, gauge, heap_begin, log,
                  marker, message, run, stop, thread_label, time_profile)
from product import FIXTURES, ScratchCase, cli, report

LEAKY = FIXTURES / "ledger-leaky-hc.eventlog"
HOSTILE = "</script><b>bold</b><img src=x onerror=alert(1)>"
PROFILE = time_profile(["main;parse"] * 600 + ["main;Draw.render"] * 400)


def heap(seconds):
    return log(block(GLOBAL, heap_begin(7), *[census(s * SECOND, {"a": s << 10, "b": 1024})
                                              for s in range(1, seconds + 1)]))


def server(n_turns):
    """Capability 0 takes turns of 10 µs and then collects, while a request waits on the other."""
    end = n_turns * 20_000
    turns = [run(t, 1) + stop(t + 10_000, 1) for t in range(0, end, 20_000)]
    return log(block(0, *turns, collection(end, end + 100 * MILLISECOND)),
               block(1, run(end - 20 * MILLISECOND, 2),
                     thread_label(end - 20 * MILLISECOND, 2, "web"),
                     message(end - 10 * MILLISECOND, "START request"), stop(end, 2),
                     run(end + 100 * MILLISECOND, 2),
                     message(end + 110 * MILLISECOND, "STOP request"), stop(end + SECOND, 2)))


@unittest.skipUnless(CHROMIUM, "needs Chromium")
class Report(ScratchCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])

    def open_page(self, *arguments):
        cli("export", "html", "-o", self.folder / "page.html", *arguments)
        self.browser.open((self.folder / "page.html").as_uri())
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)
        return self.browser

    def wait_for(self, selector, text):
        self.browser.wait(f"document.querySelector({selector!r}).innerText.includes({text!r})")

    def test_tab_reaches_every_control_in_turn(self):
        page = self.open_page(LEAKY)
        count = page.run("""(window.controls = [...document.querySelectorAll(
            'a, input, select, button:enabled, [tabindex]')]).length""")
        for number in range(count):
            page.press("Tab")
            self.assertEqual(page.run("controls.indexOf(document.activeElement)"), number)

    def test_a_heading_sorts_and_leaves_other_keys_alone(self):
        page = self.open_page(self.write("a", PROFILE))
        self.assertEqual(page.text("th[aria-sort=descending]"), "Self %")
        page.point_at(".rows th button", 0.5, 5, clicks=True)
        self.assertEqual([page.text("th[aria-sort=ascending]"), page.text(".rows td").lower()],
                         ["Function", "main"])
        page.run("addEventListener('keydown', event => window.wasTaken = event.defaultPrevented)")
        page.press("PageDown")
        self.assertIs(page.run("wasTaken"), False)

    def test_no_table_scrolls_sideways(self):
        page = self.open_page(LEAKY)
        self.assertEqual(page.run("""[...document.querySelectorAll('.rows, html')]
            .filter(box => box.scrollWidth > box.clientWidth).length"""), 0)

    def test_the_flame_graph_by_keyboard_and_back(self):
        page = self.open_page(self.write("a", PROFILE))
        page.focus(".flame canvas")
        page.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter")
        self.assertEqual(page.text(".flame .status"), "Showing 400 ms (40.0%)")
        self.assertEqual(page.text("tr[aria-selected] td"), "render")
        self.assertIn("Draw.render", page.text(".flame .readout"))
        page.press("Escape")
        self.assertEqual(page.text(".flame .status"), "Showing 1 s (100.0%)")
        page.run("history.back()")
        self.wait_for(".flame .status", "Showing 400 ms")

    def test_a_chart_zooms_within_the_run_and_back_returns_its_controls(self):
        page = self.open_page(self.write("a", heap(8)))
        page.drag(".chart canvas", 0.5, -0.02, releases=False)
        self.assertRegex(page.text(".chart .status"), r"^Zoom to 0 s – 3\.\d+ s$")
        page.drag(".chart canvas", 0.5, -0.02)
        self.assertRegex(page.text(".chart .status"), r"^Showing 0 s – 3\.\d+ s$")
        page.focus(".chart select")
        page.press("ArrowDown")
        page.focus(".chart canvas")
        page.press("ArrowRight", "ArrowRight", "Enter")
        self.assertIn("a · 2 KiB at 2 s", page.text(".chart .readout"))
        self.assertEqual(page.text("[aria-pressed=true]"), "a")
        page.run("history.go(-4)")
        self.wait_for(".chart .status", "0 s – 8 s")
        self.assertEqual(page.run("""[document.querySelector('select').value,
            document.querySelectorAll('[aria-pressed=true]').length]"""), ["stacked", 0])

    def test_what_each_capability_did_around_the_longest_pause(self):
        page = self.open_page(self.write("a", server(200_000)))
        self.assertLess((self.folder / "page.html").stat().st_size, 1_500_000)
        page.point_at("tr[data-range]", 0.5, 5, clicks=True)
        self.assertEqual(page.text(".timeline .status"), "Showing 3.95 s – 4.15 s")
        self.assertEqual([line.split("\t")[1:3] for line in
                          page.text(".by-capability tbody").strip().split("\n")],
                         [["25 ms (12.5%)", "100 ms (50.0%)"], ["70 ms (35.0%)", "0 ns (0.0%)"]])
        page.point_at(".timeline canvas", 0.9, 36)
        self.assertIn("Thread 2 (web)", page.text("#tip"))

    def test_it_opens_on_the_pick_with_the_note(self):
        page = self.open_page(self.write("a", server(2000)), "--pick=request", "--note", HOSTILE)
        self.assertEqual([page.text(".is-first h2"), page.text(".is-first .note")],
                         ["Runtime", HOSTILE])
        self.assertGreater(page.run("scrollY"), 0)
        self.assertRegex(page.text("tr[aria-selected]"), r"^request\s.*120 ms\s+20.0 ms\s+100 ms")
        self.assertEqual(page.text(".timeline .status"), "Showing 0 s – 0.24 s")
        cli("export", "html", "--pick=nobody", "-o", "-", LEAKY, status=1)

    def test_source_goes_in_only_when_it_is_asked_for(self):
        self.write("Main.hs", "mainEntry = parseLine\nparseLine = '<b>'\n")
        profile = self.write("a", time_profile(["mainEntry;parseLine"]))
        self.assertNotIn("<pre", cli("export", "html", "-o", "-", profile).stdout)
        page = self.open_page(profile, "--pick=parseLine", "--with-source", self.folder)
        self.assertIn("'<b>'", page.text(".listing .meant"))

    def test_a_finding_leads_to_evidence_that_is_not_left_out(self):
        steady = {f"big{i}": 1 << 20 for i in range(30)}
        source = self.write("a", log(block(GLOBAL, heap_begin(7), *[
            census(s * SECOND, {**steady, "leak": s << 20}) for s in range(1, 41)])))
        page = self.open_page(source, "--limit-detailed=1", "--bands=1", "--sort=name")
        self.assertEqual(page.text(".verdict"), report("summary", source)["verdict"])
        page.point_at(".finding a", 0.5, 5, clicks=True)
        self.assertEqual(page.text("tr[aria-selected] td"), "leak")

    def test_two_heaps_share_their_axis_and_noise_is_dark_in_the_dark(self):
        page = self.open_page("--compare", self.write("a", heap(8)), self.write("b", heap(2)))
        self.assertEqual(
            page.run("[...document.querySelectorAll('.status')].map(e => e.innerText)"),
            ["Showing 0 s – 8 s"] * 2)
        page.use_scheme("dark")
        self.addCleanup(page.use_scheme, "light")
        page = self.open_page("--compare", self.write("a", PROFILE), self.write("b", PROFILE))
        self.assertLess(max(page.run("""[...document.querySelector('canvas').getContext('2d')
            .getImageData(400, 10, 1, 1).data.slice(0, 3)]""")), 100)

    def test_a_lone_reading_is_at_its_time_and_damage_has_one(self):
        page = self.open_page(self.write("a", log(block(
            0, collection(SECOND, 2 * SECOND), gauge(50, 2 * SECOND, 4096),
            marker(4 * SECOND, "end")))[:-2]))
        self.assertRegex(page.text("#summary"), r"4.000 s\s+The log ends early")
        self.assertEqual(page.run("""(canvas => [0.02, 1 / 3].map(share => canvas.getContext('2d')
            .getImageData(74 + share * (canvas.width - 74), 36, 1, 1).data[3]))(
            document.querySelector('.chart canvas'))"""), [0, 255])

    def test_the_flame_graph_zooms_and_the_table_is_searched(self):
        page = self.open_page(self.write("a.eventlog", time_profile(
            ["main;parse"] * 600 + ["main;Draw.render"] * 400)))
        status = "document.querySelector('.status').textContent"
        self.assertEqual(page.run(status), "Showing 1 s (100.0%)")
        page.point_at(".flame canvas", 0.8, 50, clicks=True)
        self.assertEqual(page.run(status), "Showing 400 ms (40.0%)")
        self.assertIn("Draw.render", page.run("tip.textContent"))
        page.point_at(".listing input", 0.3, 10, clicks=True)
        page.call("Input.insertText", text="pars")
        self.assertRegex(page.run("document.querySelector('.listing tbody').innerText"),
                         r"^parse\s+600 ms\s[^\n]*\n?$")
        self.assertEqual([page.text(".count"), page.run(status)],
                         ["1 of 4 match", "1 matches, with 600 ms (60.0%)"])

    def test_bands_are_read_and_isolated_and_names_stay_text(self):
        sizes = {HOSTILE: 3072, "small": 1024}
        page = self.open_page(self.write("a.eventlog", log(
            block(GLOBAL, heap_begin(7), census(SECOND, sizes), census(2 * SECOND, sizes)),
            block(0, marker(SECOND, HOSTILE)))))
        self.assertEqual(page.run("document.querySelectorAll('b, img').length"), 0)
        page.point_at(".chart canvas", 0.9, 150)
        self.assertEqual(page.run("tip.textContent"), f"{HOSTILE}\n3 KiB at 2 s\nAll bands: 4 KiB")
        page.point_at(".legend button:last-child", 0.5, 10, clicks=True)
        page.point_at(".chart canvas", 0.9, 150)
        self.assertEqual(page.run("tip.textContent"),
                         "small\n1 KiB at 2 s\nThe bands on show: 1 KiB")

    def test_a_real_run_and_a_comparison(self):
        page = self.open_page(LEAKY)
        page.keep_screenshot("page")
        self.assertEqual(page.run("""(data => Math.max(...data.times.map((_, i) =>
            data.bands.reduce((sum, band) => sum + band.bytes[i], 0))))(
            dataOf(document.querySelector('.chart')))"""), report("heap", LEAKY)["peak_bytes"])
        self.assertIn("Leak suspect", page.run("document.body.innerText"))

        page = self.open_page("--compare", self.write("a", time_profile(["main;f"] * 300)),
                              self.write("b", time_profile(["main;f"] * 100)))
        page.point_at(".flame canvas", 0.5, 50)
        self.assertRegex(page.run("tip.textContent"), r"Main.f\n.*\nBefore: 300 ms\nAfter: 100 ms")
