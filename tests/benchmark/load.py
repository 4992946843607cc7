"""Times a whole load beside the ghc-events count and a bare walk, and prints Markdown tables.

    load.py BUILD-FOLDER COUNT-PROGRAM LOG-FOLDER...

Each folder has a log of each kind, and is named for their size in megabytes.
"""
import json
import os
import subprocess
import sys
from pathlib import Path

from measuring import KINDS, median, print_heading, print_row, ratio, take_turns

MIN_SPEED_UP = 10
MAX_AGAINST_WALK = 3
MIN_GAIN_FROM_CORES = 1.6
MAX_MEMORY_SHARES = {200: 0.4, 2000: 0.25}
MAX_GROWTH = 1.1
MAX_DIFF_COST = 1.3
MAX_ZSTD_COST = 1.3


def race(build, count, log):
    summary = [build / "src/cli/thunkscope-cli", "summary", "--json", log]
    # A path that is given twice is loaded once.
    diff = [summary[0], "diff", "--json", log, f"{log.parent}/./{log.name}"]
    contenders = {"count": ([count, log],), "walk": ([build / "tests/walk-floor", log],),
                  "load": (summary,), "one core": (summary, {min(os.sched_getaffinity(0))}),
                  "diff": (diff,)}
    if log.parent.name == "200":
        packed = log.with_suffix(".zst")
        if not packed.exists():
            subprocess.run(["zstd", "-q", log, "-o", packed], check=True)
        contenders |= {"zstd": ([*summary[:-1], packed],), "unpack": (["zstd", "-qt", packed],)}
    rounds = take_turns(contenders, 7 if log.stat().st_size < 1e9 else 3)
    assert json.loads(rounds[0]["load"].output)["events"] == int(rounds[0]["count"].output)
    return rounds


def typical(rounds, name):
    return median(costs[name] for costs in rounds)


def describe(cost):
    return f"{cost.wall_s:.3f} / {cost.cpu_s:.2f} s, {cost.peak_bytes / 1e6:.0f} MB"


def judge(log, rounds, smaller):
    """Prints the ratios, and returns the goals that they miss."""
    megabytes = int(log.parent.name)
    speed_up, walks = ratio(rounds, "count", "load"), ratio(rounds, "load", "walk")
    gain, diff = ratio(rounds, "one core", "load"), ratio(rounds, "diff", "load") / 2
    memory = typical(rounds, "load").peak_bytes / log.stat().st_size
    zstd = "zstd" in rounds[0] and ratio(rounds, "zstd", "load", "unpack")
    # By the count, which is linear, as the two sizes are timed minutes apart.
    growth = smaller and ratio(smaller, "count", "load") / speed_up
    print_row(f"{log.stem}, {megabytes} MB", f"{speed_up:.1f}×", f"{walks:.1f}×", f"{gain:.2f}×",
              f"{memory:.0%}", f"{10 * growth:.1f}×" if growth else "", f"{diff:.2f}×",
              f"{zstd:.2f}×" if zstd else "")
    goals = {"memory": memory <= MAX_MEMORY_SHARES.get(megabytes, memory),
             "growth": not growth or growth <= MAX_GROWTH}
    if megabytes == 200:
        goals |= {"count": speed_up >= MIN_SPEED_UP, "walk": walks <= MAX_AGAINST_WALK,
                  "cores": gain >= MIN_GAIN_FROM_CORES, "diff": diff <= MAX_DIFF_COST,
                  "zstd": zstd <= MAX_ZSTD_COST}
    return [f"{goal} ({log.stem}, {megabytes} MB)" for goal, is_met in goals.items() if not is_met]


def main(build, count, *folders):
    print_heading("Log", "Events", "Load: wall / CPU, memory", "ghc-events count", "Bare walk")
    results = {kind: [] for kind in KINDS}
    for kind in KINDS:
        for log in (folder / f"{kind}.eventlog" for folder in folders):
            rounds = race(build, count, log)
            results[kind].append((log, rounds))
            print_row(f"{kind}, {log.parent.name} MB", f"{int(rounds[0]['count'].output):,}",
                      *(describe(typical(rounds, name)) for name in ["load", "count", "walk"]))
    print_heading("Log", "Faster than the count", "Against the walk", "Against one core",
                  "Peak memory of size", "For ten times the input", "Diff against two loads",
                  "Packed with zstd")
    missed = [goal for series in results.values()
              for (_, smaller), result in zip([(None, None), *series], series)
              for goal in judge(*result, smaller)]
    if missed:
        print("\nMissed: " + "; ".join(missed))
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
