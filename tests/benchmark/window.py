"""Times the real window under Xvfb, and prints Markdown tables.

    window.py BUILD-FOLDER LOGS-TO-LAUNCH-WITH HUGE-LOGS
"""
import mmap
import os
import struct
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))
import desktop  # noqa: E402
from gi.repository import Gio, GLib  # noqa: E402
from measuring import (KINDS, ROUNDS, Goals, figure_of, measure, median,  # noqa: E402
                       megabytes, print_heading, print_row)

MAX_STALL_S = 0.05
MAX_CANCEL_S = 0.1
MAX_MEMORY_SHARE = 0.25

# Each step is a page to go to, or a command for xdotool.
SELECT_MOST = "mousemove 30 80 mousedown 1 sleep 0.1 mousemove 1060 80 sleep 0.1 mouseup 1"
PAGES = ["overview", "time", "heap", "runtime", "events"]
VIEWS = [*[(kind, "each page in turn", [], PAGES) for kind in KINDS],
         ("scheduler", "threads, then each page", ["--page=runtime", "--list=threads"], PAGES),
         ("time", "each view of the Time page", ["--page=time"], ["key 1", "key 3", "key 4"]),
         ("time", "time order, selected and cleared", ["--page=time"],
          ["key 1", SELECT_MOST, "key Escape"])]

# A line of pixels that crosses every page's chart, and misses the strip and the progress bar.
PROBE_X, PROBE_YS = 330, range(190, 560, 3)


class Screen:
    def __init__(self):
        with open(desktop.start_desktop() / "Xvfb_screen0", "rb") as file:
            self.bytes = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        fields = struct.unpack_from(">25I", self.bytes)
        self.start, self.stride = fields[0] + 12 * fields[19], fields[12]

    def probe(self):
        places = (self.start + y * self.stride + 4 * PROBE_X for y in PROBE_YS)
        return [self.bytes[place:place + 3] for place in places]

    def has_window(self):
        return any(max(pixel) > 0 for pixel in self.probe())

    def has_chart(self):
        return any(max(pixel) - min(pixel) > 50 for pixel in self.probe())


def time_until(condition):
    start = time.perf_counter()
    while not condition():
        assert time.perf_counter() - start < 60
        time.sleep(0.003)
    return time.perf_counter() - start


def time_launch(screen, command, condition):
    time_until(lambda: not screen.has_window())
    with subprocess.Popen(command) as process:
        seconds = time_until(condition)
        process.terminate()
    return seconds


def race_launch(screen, build, log):
    window = build / "src/ui/thunkscope"
    return (time_launch(screen, [window], screen.has_window),
            measure([build / "src/cli/thunkscope-cli", "summary", log]).wall_s,
            time_launch(screen, [window, log], screen.has_chart))


def take_turns(race, screen, build, logs, n_rounds):
    rounds = [[race(screen, build, logs / f"{kind}.eventlog") for kind in KINDS]
              for _ in range(n_rounds)]
    return zip(KINDS, zip(*rounds))


def compare_launches(goals, screen, build, logs):
    print_heading("Log", "Empty window", "Command-line load", "Launch to first chart", "Goal")
    for kind, rounds in take_turns(race_launch, screen, build, logs, ROUNDS):
        empty, load, chart = map(median, zip(*rounds))
        print_row(kind, *(f"{seconds:.2f} s" for seconds in [empty, load, chart, 2 * load + empty]))
        goals.at_most(f"launch ({kind})",
                      figure_of(chart / (2 * load + empty) for empty, load, chart in rounds), 1)


def call(method, *arguments):
    """Only the main loop answers, so the time that this takes is how long it was held."""
    start = time.perf_counter()
    reply = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        desktop.APP_ID, desktop.APP_PATH + "/window/1", "org.gtk.Actions", method,
        GLib.Variant("(sava{sv})" if method == "Activate" else "(s)", arguments), None, 0, -1)
    return time.perf_counter() - start, reply.unpack()


def watch_main_loop(screen, build, log):
    opening = ("Activate", "open-uri", [GLib.Variant("s", log.absolute().as_uri())], {})
    time_until(lambda: not screen.has_window())
    with subprocess.Popen([build / "src/ui/thunkscope"]) as process:
        time_until(screen.has_window)
        time.sleep(1)
        progress = call(*opening)[0] + call("Describe", "page")[0]
        time.sleep(0.05)
        cancel = call("Activate", "close", [], {})[0] + call("Describe", "page")[0]
        time.sleep(1)
        call(*opening)
        time.sleep(0.05)
        stalls = []
        while not (answer := call("Describe", "page"))[1][0][0]:
            stalls.append(answer[0])
            time.sleep(0.005)
        showing = [answer[0]]
        for _ in range(600):
            showing.append(call("Describe", "page")[0])
            time.sleep(0.005)
        process.terminate()
    return progress, cancel, max(stalls, default=0), max(showing)


def watch_main_loops(goals, screen, build, logs):
    print_heading("Log", "To progress", "To cancel", "Main loop held, loading",
                  "Main loop held, showing")
    for kind, rounds in take_turns(watch_main_loop, screen, build, logs, 5):
        figures = _, cancel, loading, showing = list(map(figure_of, zip(*rounds)))
        print_row(kind, *(f"{1000 * figure.value:.0f} ms" for figure in figures))
        goals.at_most(f"cancelling ({kind})", cancel, MAX_CANCEL_S)
        goals.at_most(f"main loop, loading ({kind})", loading, MAX_STALL_S)
        goals.at_most(f"main loop, showing ({kind})", showing, MAX_STALL_S)


def read_peak(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return 1024 * int(status.split("VmHWM:")[1].split()[0])


def wait_until_idle(process):
    def count_ticks():
        return Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]

    def is_idle():
        before = count_ticks()
        time.sleep(0.4)
        return count_ticks() == before
    time_until(is_idle)


def measure_peak(screen, build, *arguments, steps=()):
    time_until(lambda: not screen.has_window())
    with subprocess.Popen([build / "src/ui/thunkscope", *arguments]) as process:
        time_until(screen.has_window)
        wait_until_idle(process)
        for step in steps:
            if step in PAGES:
                call("Activate", "page", [GLib.Variant("s", step)], {})
            else:
                desktop.xdotool("search", "--onlyvisible", "--class", "thunkscope", "windowfocus")
                desktop.xdotool(*step.split())
            wait_until_idle(process)
        peak = read_peak(process)
        process.kill()
    return peak


def watch_memory(goals, screen, build, logs):
    empty = measure_peak(screen, build)
    print_heading("Log", "View", "Peak above an empty window", "Of the file")
    for kind, title, flags, steps in VIEWS:
        log = logs / f"{kind}.eventlog"
        peak = measure_peak(screen, build, *flags, log, steps=steps) - empty
        share = peak / log.stat().st_size
        print_row(kind, title, megabytes(peak), f"{share:.0%}")
        goals.at_most(f"memory ({kind}, {title})", share, MAX_MEMORY_SHARE)


def main(build, launch_logs, huge_logs):
    desktop.start_desktop()
    # No tab of one launch is to come back in the next.
    os.environ.update(GTK_A11Y="none", XDG_STATE_HOME="/dev/null")
    screen = Screen()
    goals = Goals()
    compare_launches(goals, screen, build, launch_logs)
    watch_main_loops(goals, screen, build, huge_logs)
    watch_memory(goals, screen, build, huge_logs)
    return goals.report()


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
