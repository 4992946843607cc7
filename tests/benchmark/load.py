"""Times a whole load beside the ghc-events count and a bare walk, and prints Markdown tables.

    load.py BUILD-FOLDER COUNT-PROGRAM LOG-FOLDER...

Each folder has a log of each kind, and is named for their size in megabytes.
"""
import json
import subprocess
import sys
from pathlib import Path

from measuring import (KINDS, ONE_CORE, ROUNDS, Goals, allow, cpu_against_one_core, interleave,
                       megabytes, print_heading, print_row, ratio, times, typical)

MIN_SPEED_UP = 10
MAX_AGAINST_WALK = 3
MIN_GAIN_FROM_CORES = 1.6
MAX_MEMORY_SHARES = {200: 0.4, 2000: 0.25}
MAX_GROWTH = 11
MAX_DIFF_COST = 1.3
MAX_ZSTD_COST = 1.3


def size_of(log):
    return int(log.parent.name)


def list_contenders(build, count, log):
    summary = [build / "src/cli/thunkscope-cli", "summary", "--json"]
    smaller = log.parents[1] / str(size_of(log) // 10) / log.name
    contenders = {"walk": ([build / "tests/walk-floor", log],), "load": ([*summary, log],)}
    if smaller.exists():
        contenders["smaller"] = ([*summary, smaller],)
    if size_of(log) != 200:
        return contenders

    packed = log.with_suffix(".zst")
    if not packed.exists():
        subprocess.run(["zstd", "-q", log, "-o", packed], check=True)
    return contenders | {
        "one core": ([*summary, log], ONE_CORE),
        # A path that is given twice is loaded once.
        "diff": ([summary[0], "diff", "--json", log, f"{log.parent}/./{log.name}"],),
        "zstd": ([*summary, packed],), "unpack": (["zstd", "-qt", packed],),
        "count": ([count, log],)}


def describe(cost):
    return f"{cost.wall_s:.3f} / {cost.cpu_s:.2f} s"


def judge_size(goals, log, rounds):
    title, load = f"{log.stem}, {size_of(log)} MB", typical(rounds, "load")
    n_events = json.loads(load.output)["events"]
    for name in {"walk", "count"} & set(rounds[0]):
        assert int(rounds[0][name].output) == n_events
    memory = load.peak_bytes / log.stat().st_size
    growth = "smaller" in rounds[0] and ratio(rounds, "load", "smaller")
    print_row(title, f"{n_events:,}", describe(load), f"{typical(rounds, 'walk').wall_s:.3f} s",
              megabytes(load.peak_bytes), f"{memory:.0%}", times(growth, 1) if growth else "")
    goals.at_most(f"memory ({title})", memory, MAX_MEMORY_SHARES.get(size_of(log), memory))
    goals.at_most(f"growth ({title})", growth, MAX_GROWTH)


def judge_speed(goals, log, rounds):
    speed_up, walks = ratio(rounds, "count", "load"), ratio(rounds, "load", "walk")
    gain, diff = ratio(rounds, "one core", "load"), ratio(rounds, "diff", "load", per=2)
    zstd = ratio(rounds, "zstd", "load", "unpack")
    sharing = cpu_against_one_core(rounds, "load")
    print_row(log.stem, times(speed_up, 1), times(walks, 1), times(gain), times(diff), times(zstd),
              f"{sharing:.2f}×")
    goals.at_least(f"count ({log.stem})", allow(speed_up, sharing), MIN_SPEED_UP)
    goals.at_most(f"walk ({log.stem})", allow(walks, sharing), MAX_AGAINST_WALK)
    goals.at_least(f"cores ({log.stem})", allow(gain, sharing), MIN_GAIN_FROM_CORES)
    goals.at_most(f"diff ({log.stem})", diff, MAX_DIFF_COST)
    goals.at_most(f"zstd ({log.stem})", allow(zstd, sharing), MAX_ZSTD_COST)


def main(build, count, *folders):
    logs = [folder / f"{kind}.eventlog" for kind in KINDS for folder in folders]
    rounds = interleave({log: list_contenders(build, count, log) for log in logs}, 2 * ROUNDS)
    goals = Goals()
    print_heading("Log", "Events", "Load: wall / CPU", "Bare walk", "Peak memory", "Of the file",
                  "For ten times the input")
    for log in logs:
        judge_size(goals, log, rounds[log])
    print_heading("Log", "Faster than the count", "Against the walk", "Against one core",
                  "Diff against two loads", "Packed with zstd", "CPU against one core")
    for log in logs:
        if size_of(log) == 200:
            judge_speed(goals, log, rounds[log])
    print_row("goal", f"{MIN_SPEED_UP}×", f"{MAX_AGAINST_WALK}×", f"{MIN_GAIN_FROM_CORES}×",
              f"{MAX_DIFF_COST}×", f"{MAX_ZSTD_COST}×", "")
    return goals.report()


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
