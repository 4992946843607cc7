"""Times a comparison of twenty runs against their loads, and prints a Markdown table.

    sides.py BUILD-FOLDER LOG-FOLDER
"""
import sys
import tempfile
from pathlib import Path

from measuring import (KINDS, Goals, interleave, megabytes, print_heading, print_row,
                       ratio, times, typical)

MAX_COST = 1.3


def link_sides(folder, log, n_runs):
    sides = [folder / f"{log.stem}-{n_runs}-{side}" for side in ["before", "after"]]
    for side in sides:
        side.mkdir()
        for i in range(n_runs // 2):
            (side / f"{i}.eventlog").hardlink_to(log)
    return sides


def list_contenders(cli, scratch, log):
    return {"load": ([cli, "summary", "--json", log],),
            **{n_runs: ([cli, "diff", "--json", *link_sides(scratch, log, n_runs)],)
               for n_runs in [20, 4]}}


def main(build, logs):
    with tempfile.TemporaryDirectory(dir=logs) as scratch:
        rounds = interleave({kind: list_contenders(build / "src/cli/thunkscope-cli", Path(scratch),
                                                   logs / f"{kind}.eventlog") for kind in KINDS})
    goals = Goals()
    print_heading("Log", "Twenty runs, against their loads", "Goal", "Peak memory", "Of four runs")
    for kind in KINDS:
        cost = ratio(rounds[kind], 20, "load", per=20)
        print_row(kind, times(cost), f"{MAX_COST}×",
                  *(megabytes(typical(rounds[kind], n_runs).peak_bytes) for n_runs in [20, 4]))
        goals.at_most(f"twenty runs ({kind})", cost, MAX_COST)
    return goals.report()


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
