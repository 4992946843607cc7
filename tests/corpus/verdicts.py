"""Scores the verdict of `diff` on real runs: verdicts.py THUNKSCOPE-CLI FOLDER.

One binary is compared with itself, and with itself doing a fifth more work. No run is used twice.
"""
import shutil
import subprocess
import sys
from pathlib import Path

from recording import CORPUS, ask, build

ROUNDS = 50
RUNS_A_SIDE = 5
TRIALS = 20


def compare(cli, program, work_after, in_turns):
    sides = {program.parent / "before": ROUNDS, program.parent / "after": work_after}
    for side in sides:
        shutil.rmtree(side, ignore_errors=True)
        side.mkdir()
    runs = [(side, i) for side in sides for i in range(RUNS_A_SIDE)]
    for side, i in sorted(runs, key=lambda run: run[1] if in_turns else 0):
        subprocess.run([program, str(sides[side]), "+RTS", "-p", "-l", f"-ol{side}/{i}.eventlog"],
                       cwd=program.parent, stdout=subprocess.DEVNULL, check=True)
    diff = ask(cli, "diff", *sides)
    duration = next(row for row in diff["totals"] if row["metric"] == "duration_ns")
    return diff["outcome"], duration["significant"] and duration["relative_change"] > 0


def main(cli, folder):
    folder.mkdir(parents=True, exist_ok=True)
    program = build(CORPUS / "Steady.hs", folder, "-prof", "-fprof-auto-top")
    for title, work, in_turns in [("the same, one side first", ROUNDS, False),
                                  ("the same, in turns", ROUNDS, True),
                                  ("a fifth more, in turns", ROUNDS * 6 // 5, True)]:
        results = [compare(cli, program, work, in_turns) for _ in range(TRIALS)]
        print(f"{title}: of {TRIALS}, {sum(outcome != 'unchanged' for outcome, _ in results)} "
              f"report a change, and {sum(slower for _, slower in results)} a longer time",
              flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
