"""Times a comparison of twenty runs against their loads, and prints a Markdown table.

    sides.py BUILD-FOLDER LOG-FOLDER
"""
import sys
import tempfile
from pathlib import Path

from measuring import KINDS, ROUNDS, median, print_heading, print_row, ratio, take_turns

MAX_COST = 1.3


def link_sides(folder, log, n_runs):
    sides = [folder / f"{log.stem}-{n_runs}-{side}" for side in ["before", "after"]]
    for side in sides:
        side.mkdir()
        for i in range(n_runs // 2):
            (side / f"{i}.eventlog").hardlink_to(log)
    return sides


def main(build, logs):
    cli = build / "src/cli/thunkscope-cli"
    is_met = True
    print_heading("Log", "Twenty runs, against their loads", "Goal", "Peak memory", "Of four runs")
    for log in (logs / f"{kind}.eventlog" for kind in KINDS):
        with tempfile.TemporaryDirectory(dir=logs) as scratch:
            rounds = take_turns(
                {"load": ([cli, "summary", "--json", log],),
                 **{n_runs: ([cli, "diff", "--json", *link_sides(Path(scratch), log, n_runs)],)
                    for n_runs in [20, 4]}}, ROUNDS)
        cost = ratio(rounds, 20, "load") / 20
        print_row(log.stem, f"{cost:.2f}×", f"{MAX_COST}×",
                  *(f"{median(costs[n_runs].peak_bytes for costs in rounds) / 1e6:.0f} MB"
                    for n_runs in [20, 4]))
        is_met &= cost <= MAX_COST
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
