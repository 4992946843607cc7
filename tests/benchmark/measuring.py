"""What the benchmarks share."""
import os
import subprocess
import time
from collections import namedtuple

ROUNDS = 5
KINDS = ["scheduler", "time", "heap"]

Cost = namedtuple("Cost", "wall_s cpu_s peak_bytes output")


def measure(command, cores=None, stdout=subprocess.PIPE):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=stdout,
                          preexec_fn=cores and (lambda: os.sched_setaffinity(0, cores))) as process:
        output = process.stdout and process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    assert status == 0, command
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                usage.ru_maxrss * 1024, output)


def median(costs):
    ordered = sorted(costs)
    return ordered[len(ordered) // 2]


def take_turns(contenders, rounds):
    """Runs each in every round, in alternating order. Each is the arguments of `measure`."""
    return [{name: measure(*contenders[name]) for name in list(contenders)[::-1 if i % 2 else 1]}
            for i in range(rounds)]


def ratio(rounds, ours, *theirs):
    """The median of each round's ratio, against the slowest of `theirs`. Drift cancels in it."""
    return median(costs[ours].wall_s / max(costs[name].wall_s for name in theirs)
                  for costs in rounds)


def compare(command, baseline, rounds=15):
    return ratio(take_turns({"ours": (command,), "theirs": (baseline,)}, rounds), "ours", "theirs")


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*titles):
    print()
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))
