"""Times ThreadScope, from its launch until it falls idle, and prints a Markdown table.

    threadscope.py BUILD-FOLDER LOG...
"""
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measuring import ROUNDS, Cost, print_heading, print_row
from window import Screen, time_launch

IDLE_S = 3


def read_cpu_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure_until_idle(command):
    start = busy = time.perf_counter()
    cpu_s = 0
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while time.perf_counter() - busy < IDLE_S:
            time.sleep(0.2)
            previous_s, cpu_s = cpu_s, read_cpu_s(process)
            if cpu_s - previous_s > 0.05:
                busy = time.perf_counter()
        peak_kb = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
        process.kill()
    return Cost(busy - start, cpu_s, int(peak_kb) * 1024, None)


def main(build, *logs):
    screen = Screen()
    print_heading("Log", "ThreadScope: wall / CPU, memory", "Our window", "Faster by")
    for log in logs:
        theirs = measure_until_idle(["threadscope", log])
        ours = statistics.median(time_launch(screen, [build / "src/ui/thunkscope", log],
                                             screen.has_chart) for _ in range(ROUNDS))
        print_row(f"{log.stem}, {log.parent.name} MB",
                  f"{theirs.wall_s:.1f} / {theirs.cpu_s:.1f} s, {theirs.peak_bytes / 1e6:.0f} MB",
                  f"{ours:.2f} s", f"{theirs.wall_s / ours:.0f}×")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
