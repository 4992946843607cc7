"""Runs the real window on a private display, and drives it as a person would.

Widgets are found through AT-SPI, and the mouse and keyboard are xdotool's.
"""
import atexit
import functools
import importlib.util
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

APP_ID = "io.github.thunkscope.Thunkscope"
APP_PATH = "/" + APP_ID.replace(".", "/")
BUS_LAUNCHER = "/usr/libexec/at-spi-bus-launcher"
TOOLS = ["Xvfb", "dbus-daemon", "gdbus", "xdotool", "xclip", BUS_LAUNCHER]

# Without a compositor the window has a border that AT-SPI's coordinates omit, or take off twice.
BORDER = 10 if "TKS_NEW_GTK" in os.environ else 5

PATIENCE_S = int(os.environ.get("TKS_PATIENCE", 30))
DOUBLE_CLICK_S = 0.5
MAX_BUSY_S = 0.5

# This bus starts no services: portals would, and their warnings are fatal here.
BUS_CONFIG = """<busconfig><type>session</type><listen>unix:tmpdir={}</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/>
<allow receive_sender="*"/></policy></busconfig>"""

SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-enable-animations=false
gtk-cursor-blink=false
"""


def missing_tools():
    missing = [tool for tool in TOOLS if shutil.which(tool) is None]
    if not importlib.util.find_spec("gi"):
        missing.append("PyGObject")
    return missing


def _start(command, **options):
    process = subprocess.Popen(command, text=True, stderr=subprocess.DEVNULL, **options)
    atexit.register(lambda: (process.terminate(), process.wait()))
    return process


def start_bus(configuration):
    bus = _start(["dbus-daemon", configuration, "--print-address", "--nofork"],
                 stdout=subprocess.PIPE)
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
    _start([BUS_LAUNCHER, "--launch-immediately"], stdout=subprocess.DEVNULL)
    subprocess.run(["gdbus", "wait", "-e", "-t", "20", "org.a11y.Bus"], check=True)


@functools.cache
def start_desktop():
    """Starts a display and its buses, once, and points this process at them."""
    home = Path(tempfile.mkdtemp(prefix="thunkscope-desktop-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    (home / ".config/gtk-4.0").mkdir(parents=True)
    (home / ".config/gtk-4.0/settings.ini").write_text(SETTINGS)
    (home / ".local/share").mkdir(parents=True)
    (home / "bus.conf").write_text(BUS_CONFIG.format(home))
    for name in ["WAYLAND_DISPLAY", "GTK_A11Y", "LANGUAGE", "AT_SPI_BUS_ADDRESS"]:
        os.environ.pop(name, None)
    for name in ["CONFIG", "DATA", "CACHE", "STATE"]:
        os.environ.pop(f"XDG_{name}_HOME", None)
    os.environ.update(
        HOME=str(home), XDG_RUNTIME_DIR=str(home), LC_ALL="C.UTF-8", GDK_BACKEND="x11",
        GSK_RENDERER="cairo", GSETTINGS_BACKEND="memory", GIO_USE_VFS="local",
        ADW_DISABLE_PORTAL="1")
    if "TKS_NEW_GTK" in os.environ:
        os.environ.update(GDK_DISABLE="gl,vulkan",
                          XDG_DATA_DIRS=f"{os.environ['TKS_NEW_GTK']}/share:/usr/share")
    else:
        os.environ.update(GDK_DEBUG="gl-disable")

    display = _start(["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24",
                      "-nolisten", "tcp", "-noreset", "-fbdir", home], stdout=subprocess.PIPE)
    os.environ["DISPLAY"] = ":" + display.stdout.readline().strip()
    start_bus(f"--config-file={home}/bus.conf")
    return home


@functools.cache
def connect():
    import accessibility
    return accessibility.Bus()


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], text=True,
                          stdout=subprocess.PIPE).stdout.strip()


class Window:
    """One instance of the application. A warning from it is a failure."""

    def __init__(self, program, *arguments, environment=None):
        start_desktop()
        self.bus = connect()
        self.clicked = {}
        self.seen = None, 0, 0
        self.log = tempfile.TemporaryFile("w+")
        # Each starts afresh, unless a test gives it the folders of another.
        self.folder = tempfile.TemporaryDirectory()
        environment = {"XDG_STATE_HOME": self.folder.name, **(environment or {})}
        self.process = subprocess.Popen(
            [program, *map(str, arguments)], stderr=self.log,
            env={**os.environ, "G_DEBUG": "fatal-warnings", **environment})
        self.pid = self.process.pid  # Or None for any: a sandbox hides it.
        # A compositor is itself a window of the X server, and passes the keys on.
        is_nested = "WAYLAND_DISPLAY" in environment
        sign = ["--class", "weston"] if is_nested else ["--name", "Thunkscope$"]
        self.id = self.wait(lambda: xdotool("search", "--onlyvisible", *sign),
                            "a window").split()[0]
        xdotool("mousemove", "--window", self.id, 300, 20, "windowfocus", self.id)

    def __enter__(self):
        return self

    def __exit__(self, error_type, *_):
        try:
            if error_type is None:
                self.activate("quit", path=APP_PATH)
                status = self.process.wait(60)
                assert status == 0, f"exit status {status}\n{self._errors()}"
            elif self.process.poll():
                print(f"exit status {self.process.poll()}\n{self._errors()}", file=sys.stderr)
        finally:
            self.process.kill()
            self.process.wait()
            self.log.close()
            self.folder.cleanup()

    def _errors(self):
        self.log.seek(0)
        return self.log.read()

    def wait(self, condition, what, patience_s=PATIENCE_S):
        deadline = time.monotonic() + patience_s
        while True:
            assert self.process.poll() is None, f"the window ended\n{self._errors()}"
            if result := condition():
                return result
            assert time.monotonic() < deadline, f"never saw {what} among {self.texts()[-60:]}"
            time.sleep(0.05)

    def settle(self):
        """Waits until it has done all that it was asked to, drawing included."""
        def count_ticks():
            return Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]

        def is_idle():
            before = count_ticks()
            time.sleep(0.1)
            return count_ticks() == before
        self.wait(is_idle, "the window come to rest")

    def widgets(self, max_rows=6):
        """A look costs far more than the window's own work, so none is taken in vain."""
        deadline = time.monotonic() + MAX_BUSY_S
        while (activity := self._activity()) != self.seen[0] and time.monotonic() < deadline:
            time.sleep(0.03)
            if activity == self._activity():
                break
        if (activity, max_rows) != self.seen[:2] or time.monotonic() > self.seen[2]:
            application = self.bus.find_application(self.pid)
            self.found = list(application.read(max_rows).walk()) if application else []
            self.seen = self._activity(), max_rows, time.monotonic() + MAX_BUSY_S
        return self.found

    def _activity(self):
        """Changes whenever the main thread has run."""
        folder = Path(f"/proc/{self.process.pid}")
        return ((folder / "stat").read_text().split()[13:15],
                (folder / "status").read_text().splitlines()[-2:])

    def count_open(self, path):
        """A run keeps its file open, so this is how many are alive."""
        return sum(os.path.realpath(link) == str(path)
                   for link in Path(f"/proc/{self.process.pid}/fd").iterdir())

    def list_yielding_threads(self):
        threads = [path.read_text().rsplit(")", 1)
                   for path in Path(f"/proc/{self.process.pid}/task").glob("*/stat")]
        return {name.split("(")[1] for name, fields in threads
                if int(fields.split()[16]) == os.nice(0) + 5}

    def find(self, name, role=None, in_role=None):
        def look():
            return next((node for node in self.widgets()
                         if node.name == name and role in (None, node.role)
                         and (in_role is None or node.is_within(in_role))), None)
        return self.wait(look, f"“{name}”")

    def texts(self):
        return [node.name for node in self.widgets() if node.name]

    def wait_for_text(self, text, patience_s=PATIENCE_S):
        return self.wait(lambda: next((t for t in self.texts() if text in t), None), f"“{text}”",
                         patience_s)

    def wait_for_description(self, node, text):
        self.wait(lambda: text in node.description, f"“{text}” in the state of {node.name}")
        return node.description

    def rows(self):
        """The text of the first rows of the table on show."""
        cells = [[cell.name for cell in row.walk() if cell.role == "label"]
                 for row in self.widgets() if row.role == "table row"]
        return [row for row in cells if row][1:]

    def point(self, node, x=0.5, y=0.5):
        """A float is a share of the widget's size, and an integer a number of pixels."""
        left, top, width, height = node.extents
        return [BORDER + start + (offset if isinstance(offset, int) else round(offset * size))
                for start, size, offset in [(left, width, x), (top, height, y)]]

    def hover(self, node, x=0.5, y=0.5):
        xdotool("mousemove", "--window", self.id, *self.point(node, x, y))

    def click(self, node, x=0.5, y=0.5, button=1, times=1):
        point = self.point(node, x, y)
        # Or on a fast machine two clicks near each other would make a double click.
        for place, when in self.clicked.items():
            if math.dist(place, point) < 20:
                time.sleep(max(when + DOUBLE_CLICK_S - time.time(), 0))
        xdotool("mousemove", "--window", self.id, *point,
                "click", "--repeat", times, "--delay", 60, button)
        self.clicked = {tuple(point): time.time()}

    def drag(self, node, start, end, y=0.5):
        self.hover(node, start, y)
        xdotool("mousedown", 1)
        for x in [(start + end) / 2, end]:
            time.sleep(0.1)
            self.hover(node, x, y)
        time.sleep(0.1)
        xdotool("mouseup", 1)

    def press(self, *keys):
        xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        xdotool("type", "--delay", 20, text)

    def title(self):
        return xdotool("getwindowname", self.id)

    def clipboard(self):
        return subprocess.run(["xclip", "-o", "-selection", "clipboard"], text=True,
                              capture_output=True, timeout=20).stdout

    def choose_file(self, dialog_title, path):
        """Answers a file chooser. A typed path would race with its completion."""
        dialog = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", dialog_title),
                           "the file chooser").split()[0]
        subprocess.run(["xclip", "-selection", "clipboard"], input=str(path), text=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        xdotool("windowfocus", "--sync", dialog)
        time.sleep(0.5)
        self.press("ctrl+l", "ctrl+a", "ctrl+v")

        def confirm():
            time.sleep(0.5)
            if xdotool("search", "--onlyvisible", "--name", dialog_title):
                return self.press("Return")
            return True
        self.wait(confirm, "the file chooser close")
        xdotool("windowfocus", self.id)

    def focus_dialog(self):
        """No window manager is there to do it. Newer dialogs lie inside the window itself."""
        time.sleep(0.5)
        xdotool("windowfocus", "--sync",
                xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()[-1])

    def choose(self, menu, item):
        """Opens a menu by its button, and activates an item."""
        # A click is lost on a menu that is still closing.
        self.settle()
        self.click(self.find(menu))
        self.settle()
        if not any(widget.role == "menu item" for widget in self.widgets()):
            self.click(self.find(menu))

        def find_item():
            for widget in self.widgets():
                if widget.role == "menu item" and item in [part.name for part in widget.walk()]:
                    return widget
        node = self.wait(find_item, f"the item “{item}”")
        # AT-SPI's coordinates are wrong within a popover, so the keyboard has to get there.
        self.wait(lambda: node.has_focus or self.press("Down"),
                  f"the focus on “{item}”")
        self.press("Return")
        self.wait(lambda: not find_item(), "the menu close")

    def drop(self, path, node):
        """Drags a file onto a widget from another program's window."""
        source = _start([sys.executable, Path(__file__).with_name("drag_source.py"), path])
        handle = self.wait(lambda: xdotool("search", "--onlyvisible", "--name", "Drag source"),
                           "the drag source")
        xdotool("windowmove", "--sync", handle, 1500, 900, "sleep", 0.5,
                "mousemove", "--window", handle, 50, 50, "mousedown", 1)
        for x in [60, 80, 100]:
            xdotool("sleep", 0.2, "mousemove", "--window", handle, x, 50)
        for x in [0.4, 0.5, 0.6]:
            time.sleep(0.3)
            self.hover(node, x)
        xdotool("sleep", 0.3, "mouseup", 1)
        self.wait_for_text(path.name)
        source.terminate()
        xdotool("windowfocus", self.id)

    def activate(self, action, parameter=None, path=APP_PATH + "/window/1"):
        subprocess.run(["gdbus", "call", "-e", "-d", APP_ID, "-o", path, "-m",
                        "org.gtk.Actions.Activate", action,
                        f"[<{parameter}>]" if parameter else "[]", "{}"],
                       stdout=subprocess.DEVNULL, check=action != "quit")

    def is_enabled(self, action):
        return subprocess.run(["gdbus", "call", "-e", "-d", APP_ID, "-o", APP_PATH + "/window/1",
                               "-m", "org.gtk.Actions.Describe", action],
                              capture_output=True, check=True).stdout.startswith(b"((true")

    def resize(self, width, height):
        xdotool("windowsize", self.id, width, height)

    def screenshot(self, path):
        time.sleep(0.5)
        place = dict(line.split("=") for line in
                     xdotool("getwindowgeometry", "--shell", self.id).splitlines())
        area = "{}x{}+{}+{}".format(int(place["WIDTH"]) - 10, int(place["HEIGHT"]) - 10,
                                    int(place["X"]) + 5, int(place["Y"]) + 5)
        subprocess.run(["import", "-window", "root", "-crop", area, "+repage", path], check=True)
