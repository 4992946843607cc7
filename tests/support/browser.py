"""Headless Chromium, driven over its debugging pipe."""
import base64
import json
import os
import shutil
import subprocess
import tempfile
import time

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--headless", "--remote-debugging-pipe", "--use-angle=swiftshader",
         "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900"]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "PageDown": 34, "ArrowLeft": 37, "ArrowUp": 38,
             "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    def __init__(self):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, *["--no-sandbox"] * (os.geteuid() == 0),
                 f"--user-data-dir={self.folder.name}"]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread, self.events, self.session = b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Runtime.enable")
        self.call("Network.enable")

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self.folder.cleanup()

    def call(self, method, **params):
        question = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(question).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read1()
                assert more, "Chromium ended"
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            if "id" in (message := json.loads(text)):
                return message["result"]
            self.events.append(message)

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def run(self, script):
        return self.call("Runtime.evaluate", expression=script,
                         returnByValue=True)["result"].get("value")

    def wait(self, script):
        deadline = time.monotonic() + 60
        while not (value := self.run(script)):
            assert time.monotonic() < deadline, f"never true: {script}"
            time.sleep(0.05)
        return value

    def open(self, url):
        self.call("Page.navigate", url="about:blank")
        self.events.clear()
        self.call("Page.navigate", url=url)
        self.wait("location.protocol === 'file:' && document.readyState === 'complete'")

    def locate(self, selector):
        return self.run(f"""(element => {{
            element.scrollIntoView({{block: 'center'}});
            const box = element.getBoundingClientRect();
            return [box.left, box.top, box.width];
        }})(document.querySelector({json.dumps(selector)}))""")

    def point_at(self, selector, x, y, clicks=False):
        """`x` is a share of the element's width, and `y` in pixels from its top."""
        left, top, width = self.locate(selector)
        for kind in ["mouseMoved", *["mousePressed", "mouseReleased"] * clicks]:
            self.call("Input.dispatchMouseEvent", type=kind, x=left + x * width, y=top + y,
                      button="none" if kind == "mouseMoved" else "left", clickCount=1)

    def drag(self, selector, start, end, releases=True):
        """From one share of the element's width to another."""
        left, top, width = self.locate(selector)
        steps = [("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)]
        for kind, x in steps[:3 if releases else 2]:
            self.call("Input.dispatchMouseEvent", type=kind, x=left + x * width, y=top + 10,
                      button="left", buttons=1, clickCount=1)

    def press(self, *keys):
        for key in keys:
            code = KEY_CODES.get(key, 0)
            text = {"text": "\r" if key == "Enter" else key} if code in (0, 13) else {}
            for kind in ["keyDown", "keyUp"]:
                self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code,
                          **(text if kind == "keyDown" else {}))

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText")

    def focus(self, selector):
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")

    def use_scheme(self, scheme):
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def keep_screenshot(self, name):
        """Into the folder that TKS_SCREENSHOTS names, if any."""
        if folder := os.environ.get("TKS_SCREENSHOTS"):
            with open(f"{folder}/{name}.png", "wb") as file:
                file.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
