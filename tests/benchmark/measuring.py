"""What the benchmarks share: taking turns, and a verdict that a busy machine does not sway."""
import os
import subprocess
import time
from collections import namedtuple

ROUNDS = 8
KINDS = ["scheduler", "time", "heap"]
ONE_CORE = {min(os.sched_getaffinity(0))}

# For minutes on end, two virtual cores can slow each other as the threads of one real core do. All
# computing then takes up to this many times the CPU.
MAX_SHARING = 1.5

Cost = namedtuple("Cost", "wall_s cpu_s peak_bytes output")

# The median of some rounds, and the least and the greatest of them.
Figure = namedtuple("Figure", "value low high")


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


def median(values):
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


def figure_of(values):
    ordered = sorted(values)
    return Figure(median(ordered), ordered[0], ordered[-1])


def interleave(races, n_rounds=ROUNDS):
    """Returns the rounds of each race. A race maps names to arguments of `measure`.

    Every round goes through all races, so that a busy minute is only part of each. Within a race
    the order alternates."""
    rounds = {title: [] for title in races}
    for i in range(n_rounds):
        for title, contenders in races.items():
            rounds[title].append({name: measure(*contenders[name])
                                  for name in list(contenders)[::-1 if i % 2 else 1]})
    return rounds


def ratio(rounds, ours, *theirs, per=1):
    """Each round's ratio against the slowest of `theirs`, in the quieter half of the rounds.

    A neighbour on the machine slows computing more than copying, so a ratio alone does not cancel
    it. Both sides count alike towards how quiet a round was."""
    pairs = [(costs[ours].wall_s, max(costs[name].wall_s for name in theirs)) for costs in rounds]
    quieter = sorted(pairs, key=lambda pair: pair[0] * pair[1])[:(len(pairs) + 1) // 2]
    return figure_of(our / their / per for our, their in quieter)


def cpu_against_one_core(rounds, name):
    return median(costs[name].cpu_s / costs["one core"].cpu_s for costs in rounds)


def allow(figure, sharing):
    """Widens a figure's bounds for what the machine, and not the program, may have caused."""
    factor = min(max(sharing, 1), MAX_SHARING)
    return Figure(figure.value, figure.low / factor, figure.high * factor)


def typical(rounds, name):
    """The median cost in the quieter half of the rounds."""
    return sorted(costs[name] for costs in rounds)[len(rounds) // 4]


class Goals:
    """A goal is missed if all of a figure's rounds miss it, and level if its median alone does."""

    def __init__(self):
        self.missed, self.level = [], []

    def at_most(self, title, figure, limit):
        value, low, _ = figure if isinstance(figure, Figure) else [figure] * 3
        if value > limit:
            (self.missed if low > limit else self.level).append(title)

    def at_least(self, title, figure, limit):
        value, _, high = figure if isinstance(figure, Figure) else [figure] * 3
        self.at_most(title, Figure(-value, -high, None), -limit)

    def report(self):
        """Returns the exit status."""
        for heading, titles in [("Level with the goal", self.level), ("Missed", self.missed)]:
            if titles:
                print(f"\n{heading}: " + "; ".join(titles))
        return int(bool(self.missed))


def times(figure, digits=2):
    return f"{figure.value:.{digits}f}×"


def megabytes(n_bytes):
    return f"{n_bytes / 1e6:.0f} MB"


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*titles):
    print()
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))
