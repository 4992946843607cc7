"""The programs that exports are for accept them, and show the same totals."""
import base64
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from product import FIXTURES, ScratchCase, cli, report, rows

SPEEDSCOPE = Path(os.environ["TKS_NPM"], "node_modules/speedscope/dist/release/index.html")
LEAKY = FIXTURES / "ledger-leaky-hc.eventlog"


@unittest.skipUnless(CHROMIUM, "needs Chromium")
class InTheBrowser(ScratchCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    @unittest.skipUnless(SPEEDSCOPE.exists(), "needs speedscope from npm")
    def test_speedscope(self):
        data = base64.b64encode(cli("export", "speedscope", "-o", "-", LEAKY).stdout.encode())
        script = self.write("a.js", f"speedscope.loadFileFromBase64('a.json', '{data.decode()}')")
        self.browser.open(f"{SPEEDSCOPE.as_uri()}#localProfilePath={script}&view=sandwich")
        text = self.browser.wait("document.body.innerText.match(/[^]*priceOf[^]*/)?.[0]")
        self.browser.keep_screenshot("speedscope")
        for row in rows("top", LEAKY)[1:6]:
            self.assertRegex(text, rf"{row['self']}\.00ms \(\S+\)\s+\S*{re.escape(row['name'])}\n")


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
