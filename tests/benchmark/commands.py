"""Times each command against what it replaces, or against the count. Prints a Markdown table.

    commands.py BUILD-FOLDER COUNT-PROGRAM LOG-FOLDER
"""
import subprocess
import sys
from pathlib import Path

from measuring import (ONE_CORE, Goals, allow, cpu_against_one_core, interleave, megabytes,
                       print_heading, print_row, ratio, times, typical)


def main(build, count, logs):
    cli = build / "src/cli/thunkscope-cli"
    scheduler = logs / "scheduler.eventlog"
    races = [(["events", scheduler], ["ghc-events", "show", scheduler], 15),
             (["runtime", scheduler], [count, scheduler], 3),
             (["export", "speedscope", logs / "time.eventlog"], [count, logs / "time.eventlog"], 1),
             (["export", "html", logs / "heap.eventlog"], [count, logs / "heap.eventlog"], 4)]
    rounds = interleave({i: {"one core": ([cli, *arguments, "-o", "/dev/null"], ONE_CORE),
                             "ours": ([cli, *arguments, "-o", "/dev/null"],),
                             "theirs": (peer, None, subprocess.DEVNULL)}
                         for i, (arguments, peer, _) in enumerate(races)}, 5)
    goals = Goals()
    print_heading("Command", "Takes", "Peak memory", "Against", "Which takes", "Faster by", "Goal")
    for i, (arguments, peer, goal) in enumerate(races):
        ours, theirs = typical(rounds[i], "ours"), typical(rounds[i], "theirs")
        speed_up = ratio(rounds[i], "theirs", "ours")
        names = [" ".join(Path(word).stem for word in command) for command in (arguments, peer)]
        print_row(f"`{names[0]}`", f"{ours.wall_s:.2f} s", megabytes(ours.peak_bytes),
                  f"`{names[1]}`", f"{theirs.wall_s:.2f} s", times(speed_up, 1), f"{goal}×")
        goals.at_least(names[0], allow(speed_up, cpu_against_one_core(rounds[i], "ours")), goal)
    return goals.report()


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
