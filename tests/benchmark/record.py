"""Measures the recorder on a program that times its own phases. Prints Markdown tables.

    record.py BUILD-FOLDER
"""
import collections
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import (Goals, interleave, measure, print_heading, print_row, ratio,
                       times)

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from ghc import build  # noqa: E402

# An hour at twice the default rate has as many samples as this has seconds at the highest.
HOUR_S = 3600 * 200 // 5000


def measure_slowdown(goals, record, plain):
    work = ["rounds", "400"]
    profiled = build("Known", "-prof", "-fprof-auto", "-eventlog", "-rtsopts")
    contenders = {"`record`": ([*record, "--", plain, *work],), "plain": ([plain, *work],),
                  "`record --no-perf`": ([*record, "--no-perf", "--", plain, *work],),
                  "`-prof -fprof-auto`": ([profiled, *work, "+RTS", "-p", f"-po{record[-1]}"],)}
    rounds = interleave({"": contenders}, 12)[""]
    print_heading("Run with", "Takes, against the plain run", "Goal")
    for title in [name for name in contenders if name != "plain"]:
        print_row(title, times(ratio(rounds, title, "plain")), "1.05×" * ("record" in title))
    goals.at_most("recording", ratio(rounds, "`record`", "plain"), 1.05)


def measure_truth(goals, cli, record, executable, mode):
    output = measure([*record, "--rate=1000", "--", executable, mode, "6"]).output.decode()
    truth = {name: int(time) for name, time in map(str.split, output.splitlines())}
    found = collections.Counter()
    folded = subprocess.check_output([cli, "export", "folded", record[-1]], text=True)
    for line in folded.splitlines():
        for name in re.findall("|".join(truth), line)[-1:]:
            found[name] += int(line.split()[-1])
    facts = json.loads(subprocess.check_output([cli, "summary", "--json", record[-1]]))["recording"]
    walked = 1 - (facts["unwalked"] + facts["cut"]) / facts["samples"]
    error = max(abs(found[name] / found.total() - truth[name] / sum(truth.values()))
                for name in truth)
    print_row(mode, f"{walked:.2%}", "99.5%", f"{100 * error:.1f} points", "4 points")
    goals.at_least(f"stacks walked ({mode})", walked, 0.995)
    goals.at_most(f"shares ({mode})", error, 0.04)


def measure_hour(cli, record, plain):
    cost = measure([*record, "--rate=5000", "--no-eventlog", "--", plain, "pure", str(HOUR_S)])
    load = measure([cli, "summary", "--json", record[-1]])
    print_heading("Recording", "Samples", "File", "Recorder’s memory", "Load")
    print_row("as of an hour", f"{json.loads(load.output)['recording']['samples']:,}",
              f"{record[-1].stat().st_size / 1e6:.0f} MB", f"{cost.peak_bytes / 1e6:.0f} MB",
              f"{load.wall_s:.2f} s, {load.peak_bytes / 1e6:.0f} MB")


def main(folder, work):
    cli = folder / "src/cli/thunkscope-cli"
    record = [cli, "record", "-o", work / "run.eventlog"]
    plain = build("Known", "-eventlog", "-rtsopts")
    goals = Goals()
    measure_slowdown(goals, record, plain)
    print_heading("Work", "Stacks walked", "Goal", "Worst error of a share", "Goal")
    measure_truth(goals, cli, record, plain, "pure")
    measure_truth(goals, cli, record, build("Known", "-threaded"), "foreign")
    measure_hour(cli, record, plain)
    return goals.report()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1]), Path(scratch)))
