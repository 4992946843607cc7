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


def compare(command, baseline, rounds=15):
    """The ratio of their times. Each round runs both, in alternating order, so drift cancels."""
    ratios = []
    for i in range(rounds):
        step = -1 if i % 2 else 1
        ours, theirs = [measure(each).wall_s for each in [command, baseline][::step]][::step]
        ratios.append(ours / theirs)
    return median(ratios)


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*titles):
    print()
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))
