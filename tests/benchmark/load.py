"""Times a whole load beside the ghc-events count and a bare walk, and prints a Markdown table.

    load.py BUILD-FOLDER COUNT-PROGRAM LOG-FOLDER
"""
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 5
MIN_SPEED_UP = 3
MAX_MEMORY_SHARE = 0.6
MAX_DIFF_COST = 1.3
MIN_EVENTS_SPEED_UP = 15


def measure(command, cores=None, stdout=subprocess.PIPE):
    """Wall seconds, CPU seconds, peak bytes and the output of one run."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=stdout,
                          preexec_fn=cores and (lambda: os.sched_setaffinity(0, cores))) as process:
        output = process.stdout and process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    assert status == 0, command
    return (time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024,
            output)


def compare(build, count, log):
    summary = [build / "src/cli/thunkscope-cli", "summary", "--json", log]
    # A path that is given twice is loaded once.
    diff = [summary[0], "diff", "--json", log, f"{log.parent}/./{log.name}"]
    contenders = {"diff": (diff,), "count": ([count, log],), "load": (summary,),
                  "floor": ([build / "tests/walk-floor", log],),
                  "one core": (summary, {min(os.sched_getaffinity(0))})}
    # They take turns, so that a busy moment slows them all alike.
    rounds = [{name: measure(*how) for name, how in contenders.items()} for _ in range(ROUNDS)]
    wall = {name: statistics.median(run[name][0] for run in rounds) for name in contenders}
    cpu = statistics.median(run["load"][1] for run in rounds)
    memory = max(run["load"][2] for run in rounds) / log.stat().st_size
    events = json.loads(rounds[0]["load"][3])["events"]
    assert events == int(rounds[0]["count"][3]), "the load and ghc-events count differently"

    speed_up = wall["count"] / wall["load"]
    diff_cost = wall["diff"] / (2 * wall["load"])
    print(f"| {log.stem} | {log.stat().st_size / 1e6:.0f} MB | {events:,} | {wall['count']:.2f} s "
          f"| {wall['floor']:.3f} s | {wall['load']:.3f} s | {cpu:.3f} s | {speed_up:.1f}× "
          f"| {wall['one core'] / wall['load']:.2f}× | {memory:.0%} "
          f"| {diff_cost:.2f}× |", flush=True)
    return speed_up >= MIN_SPEED_UP and memory <= MAX_MEMORY_SHARE and diff_cost <= MAX_DIFF_COST


def compare_commands(build, count, logs):
    """Each command against what it replaces, or against the count. The peers take one round."""
    cli = build / "src/cli/thunkscope-cli"
    scheduler = logs / "scheduler.eventlog"
    races = [(["events", scheduler], ["ghc-events", "show", scheduler], MIN_EVENTS_SPEED_UP),
             (["runtime", scheduler], [count, scheduler], MIN_SPEED_UP),
             (["export", "speedscope", logs / "time.eventlog"], [count, logs / "time.eventlog"], 1),
             (["export", "html", logs / "heap.eventlog"], [count, logs / "heap.eventlog"], 4)]
    print("\n| Command | Takes | Peak memory | Against | Which takes | Faster by | Goal |")
    print("|---|--:|--:|---|--:|--:|--:|")
    is_met = True
    for arguments, peer, goal in races:
        peer_wall = measure(peer, stdout=subprocess.DEVNULL)[0]
        wall, _, memory, _ = sorted(measure([cli, *arguments, "-o", "/dev/null"])
                                    for _ in range(ROUNDS))[ROUNDS // 2]
        names = [" ".join(Path(word).stem for word in command) for command in (arguments, peer)]
        print(f"| `{names[0]}` | {wall:.2f} s | {memory / 1e6:.0f} MB | `{names[1]}` "
              f"| {peer_wall:.2f} s | {peer_wall / wall:.1f}× | {goal}× |", flush=True)
        is_met &= peer_wall / wall >= goal
    return is_met


def main(build, count, logs):
    print("| Log | Size | Events | ghc-events count | Bare walk | Load | Load, CPU "
          "| Against the count | Against one core | Peak memory of size "
          "| Diff against two loads |")
    print("|---|" + "--:|" * 10)
    met = [compare(Path(build), count, Path(logs) / f"{kind}.eventlog")
           for kind in ["scheduler", "time", "heap"]]
    if not all(met):
        print(f"\nA load is not {MIN_SPEED_UP} times as fast as the count, "
              f"or takes over {MAX_MEMORY_SHARE:.0%} of the file's size, "
              f"or a diff costs over {MAX_DIFF_COST} times its loads.")
    return 0 if compare_commands(Path(build), count, Path(logs)) and all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
