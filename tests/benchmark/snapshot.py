"""Times the snapshot commands beside the ghc-events count, and prints a Markdown table.

    snapshot.py BUILD-FOLDER COUNT-PROGRAM SCHEDULER-LOG [SNAPSHOT]

The snapshot is unpacked. Without one, it builds a heap of the same size as the goals are for.
"""
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "snapshot"))
import heaps  # noqa: E402
from measuring import (Goals, interleave, megabytes, print_heading, print_row,  # noqa: E402
                       ratio, times, typical)

MAX_BYTES = 250e6

# How many times as fast as the count each command must be.
GOALS = {"snapshot census": 12, "snapshot dominators": 4, "snapshot retainers": None,
         "snapshot duplicates": None, "summary": None}


def build_heap(path):
    """1.6 million closures: a tree whose leaves share their names, and a long chain."""
    heap = heaps.Heap()
    names = [heap.bytes(b"customer %d" % (i % 5000)) for i in range(50_000)]
    level = [heap.constructor("Leaf", names[i * 7919 % len(names)], values=[i])
             for i in range(2 ** 19)]
    while len(level) > 1:
        level = [heap.constructor("Node", *pair) for pair in zip(level[::2], level[1::2])]
    chain = heap.constructor("End")
    for i in range(500_000):
        chain = heap.constructor("Link", chain, values=[i])
    path.write_bytes(heap.snapshot(heap.constructor("Store", level[0], chain)))


def race(build, count, log, snapshot):
    commands = {name: ([build / "src/cli/thunkscope-cli", *name.split(), snapshot],)
                for name in GOALS}
    rounds = interleave({"": {"count": ([count, log],), **commands}})[""]
    goals = Goals()
    print_heading("Command", "Takes", "Peak memory", "Faster than the count by", "Goal")
    for name, goal in GOALS.items():
        cost, speed_up = typical(rounds, name), ratio(rounds, "count", name)
        print_row(f"`{name}`", f"{cost.wall_s:.2f} s", megabytes(cost.peak_bytes),
                  times(speed_up, 1), f"{goal}×" if goal else "")
        goals.at_least(name, speed_up, goal or 0)
        goals.at_most(f"memory ({name})", cost.peak_bytes, MAX_BYTES)
    return goals.report()


def main(build, count, log, snapshot=None):
    with tempfile.TemporaryDirectory() as folder:
        if snapshot is None:
            # In a process of its own, as a child's peak memory starts from its parent's.
            snapshot = Path(folder) / "built.snapshot"
            subprocess.run([sys.executable, "-B", __file__, snapshot], check=True)
        return race(Path(build), count, log, snapshot)


if __name__ == "__main__":
    sys.exit(build_heap(Path(sys.argv[1])) if len(sys.argv) == 2 else main(*sys.argv[1:]))
