"""Times a whole load beside the ghc-events count and a bare walk, and prints Markdown tables.

    load.py BUILD-FOLDER COUNT-PROGRAM LOG-FOLDER...

Each folder has a log of each kind, and is named for their size in megabytes.
"""
import json
import os
import sys
from pathlib import Path

from measuring import KINDS, ROUNDS, measure, median, print_heading, print_row

MIN_SPEED_UPS = {"scheduler": 8, "time": 5, "heap": 10}
MIN_GAIN_FROM_CORES = 1.6
MAX_MEMORY_SHARES = {200: 0.4, 2000: 0.25}
MAX_GROWTH = 1.1
MAX_DIFF_COST = 1.3


def race(build, count, log):
    summary = [build / "src/cli/thunkscope-cli", "summary", "--json", log]
    # A path that is given twice is loaded once.
    diff = [summary[0], "diff", "--json", log, f"{log.parent}/./{log.name}"]
    contenders = {"floor": ([build / "tests/walk-floor", log],), "count": ([count, log],),
                  "load": (summary,), "diff": (diff,),
                  "one core": (summary, {min(os.sched_getaffinity(0))})}
    # They take turns, so that a busy moment slows them all alike.
    rounds = [{name: measure(*how) for name, how in contenders.items()}
              for _ in range(ROUNDS if log.stat().st_size < 1e9 else 3)]
    costs = {name: median(run[name] for run in rounds) for name in contenders}
    assert json.loads(costs["load"].output)["events"] == int(costs["count"].output)
    return costs


def describe(cost):
    return f"{cost.wall_s:.3f} / {cost.cpu_s:.2f} s, {cost.peak_bytes / 1e6:.0f} MB"


def judge(log, costs, smaller):
    """Prints the ratios, and returns the goals that they miss."""
    size, megabytes, wall_s = log.stat().st_size, int(log.parent.name), costs["load"].wall_s
    speed_up, gain = costs["count"].wall_s / wall_s, costs["one core"].wall_s / wall_s
    memory, diff = costs["load"].peak_bytes / size, costs["diff"].wall_s / (2 * wall_s)
    growth = smaller and (wall_s / size) / (smaller[1]["load"].wall_s / smaller[0].stat().st_size)
    print_row(f"{log.stem}, {megabytes} MB", f"{speed_up:.1f}×", f"{gain:.2f}×", f"{memory:.0%}",
              f"{10 * growth:.1f}×" if growth else "", f"{diff:.2f}×")
    goals = {"memory": memory <= MAX_MEMORY_SHARES.get(megabytes, memory),
             "growth": not growth or growth <= MAX_GROWTH}
    if megabytes == 200:
        goals |= {"speed": speed_up >= MIN_SPEED_UPS[log.stem],
                  "cores": gain >= MIN_GAIN_FROM_CORES, "diff": diff <= MAX_DIFF_COST}
    return [f"{goal} ({log.stem}, {megabytes} MB)" for goal, is_met in goals.items() if not is_met]


def main(build, count, *folders):
    print_heading("Log", "Events", "Load: wall / CPU, memory", "ghc-events count", "Bare walk")
    results = {kind: [] for kind in KINDS}
    for kind in KINDS:
        for log in (folder / f"{kind}.eventlog" for folder in folders):
            costs = race(build, count, log)
            results[kind].append((log, costs))
            print_row(f"{kind}, {log.parent.name} MB", f"{int(costs['count'].output):,}",
                      *(describe(costs[name]) for name in ["load", "count", "floor"]))
    print_heading("Log", "Against the count", "Against one core", "Peak memory of size",
                  "For ten times the input", "Diff against two loads")
    missed = [goal for series in results.values()
              for smaller, result in zip([None, *series], series)
              for goal in judge(*result, smaller)]
    if missed:
        print("\nMissed: " + "; ".join(missed))
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
