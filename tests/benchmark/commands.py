"""Times each command against what it replaces, or against the count. Prints a Markdown table.

    commands.py BUILD-FOLDER COUNT-PROGRAM LOG-FOLDER
"""
import subprocess
import sys
from pathlib import Path

from measuring import ROUNDS, median, print_heading, print_row, ratio, take_turns


def main(build, count, logs):
    cli = build / "src/cli/thunkscope-cli"
    scheduler = logs / "scheduler.eventlog"
    races = [(["events", scheduler], ["ghc-events", "show", scheduler], 15),
             (["runtime", scheduler], [count, scheduler], 3),
             (["export", "speedscope", logs / "time.eventlog"], [count, logs / "time.eventlog"], 1),
             (["export", "html", logs / "heap.eventlog"], [count, logs / "heap.eventlog"], 4)]
    print_heading("Command", "Takes", "Peak memory", "Against", "Which takes", "Faster by", "Goal")
    is_met = True
    for arguments, peer, goal in races:
        rounds = take_turns({"ours": ([cli, *arguments, "-o", "/dev/null"],),
                             "theirs": (peer, None, subprocess.DEVNULL)},
                            ROUNDS if peer[0] == count else 1)
        ours, theirs = (median(costs[name] for costs in rounds) for name in ["ours", "theirs"])
        speed_up = ratio(rounds, "theirs", "ours")
        names = [" ".join(Path(word).stem for word in command) for command in (arguments, peer)]
        print_row(f"`{names[0]}`", f"{ours.wall_s:.2f} s", f"{ours.peak_bytes / 1e6:.0f} MB",
                  f"`{names[1]}`", f"{theirs.wall_s:.2f} s", f"{speed_up:.1f}×", f"{goal}×")
        is_met &= speed_up >= goal
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
