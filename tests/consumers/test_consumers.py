"""The programs that exports are for accept them, and show the same totals."""
import base64
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from logs import GLOBAL, SECOND, block, census, heap_begin, log, marker, time_profile
from product import FIXTURES, ScratchCase, cli, report, rows

SPEEDSCOPE = Path(os.environ["TKS_NPM"], "node_modules/speedscope/dist/release/index.html")
LEAKY = FIXTURES / "ledger-leaky-hc.eventlog"
HOSTILE = "</script><b>bold</b><img src=x onerror=alert(1)>"


@unittest.skipUnless(CHROMIUM, "needs Chromium")
class InTheBrowser(ScratchCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open_page(self, *arguments):
        cli("export", "html", "-o", self.folder / "page.html", *arguments)
        self.browser.open((self.folder / "page.html").as_uri())
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)
        return self.browser

    @unittest.skipUnless(SPEEDSCOPE.exists(), "needs speedscope from npm")
    def test_speedscope(self):
        data = base64.b64encode(cli("export", "speedscope", "-o", "-", LEAKY).stdout.encode())
        script = self.write("a.js", f"speedscope.loadFileFromBase64('a.json', '{data.decode()}')")
        self.browser.open(f"{SPEEDSCOPE.as_uri()}#localProfilePath={script}&view=sandwich")
        text = self.browser.wait("document.body.innerText.match(/[^]*priceOf[^]*/)?.[0]")
        self.browser.keep_screenshot("speedscope")
        for row in rows("top", LEAKY)[1:6]:
            self.assertRegex(text, rf"{row['self']}\.00ms \(\S+\)\s+\S*{re.escape(row['name'])}\n")

    def test_the_flame_graph_zooms_and_the_table_is_searched(self):
        page = self.open_page(self.write("a.eventlog", time_profile(
            ["main;parse"] * 600 + ["main;Draw.render"] * 400)))
        status = "document.querySelector('.status').textContent"
        self.assertEqual(page.run(status), "Showing 1 s (100.0%)")
        page.point_at(".flame canvas", 0.8, 50, clicks=True)
        self.assertEqual(page.run(status), "Showing 400 ms (40.0%)")
        self.assertIn("Draw.render", page.run("tip.textContent"))
        page.point_at(".listing input", 0.5, 10, clicks=True)
        page.call("Input.insertText", text="pars")
        self.assertRegex(page.run("document.querySelector('.listing tbody').innerText"),
                         r"^parse\s+600 ms\s[^\n]*\n?$")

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


@unittest.skipUnless(shutil.which("go"), "needs Go")
class Pprof(ScratchCase):
    def top(self, *flags, unit):
        cli("export", "pprof", "-o", self.folder / "a.pb.gz", LEAKY, *flags)
        text = subprocess.run(["go", "tool", "pprof", "-top", "-nodefraction=0", f"-unit={unit}",
                               self.folder / "a.pb.gz"], capture_output=True, text=True,
                              check=True).stdout
        costs = re.findall(rf"^ *(\d+){unit} +\S+% +\S+% +\d+{unit} +\S+% +(.*)$", text, re.M)
        return (int(re.search(rf"of (\d+){unit} total", text)[1]),
                {name: int(cost) for cost, name in costs})

    def test_time(self):
        total, costs = self.top("--builtins=none", unit="ms")
        top = report("top", LEAKY, "--builtins=none", "--limit=5")
        self.assertEqual(total, top["total"])
        for row in top["rows"]:
            self.assertEqual(costs[f"{row['module']}.{row['name']}"], row["self"])

    def test_heap(self):
        heap = report("heap", LEAKY)
        total, _ = self.top(f"--at={heap['peak_time_ns']}ns", unit="B")
        self.assertEqual(total, heap["peak_bytes"])
