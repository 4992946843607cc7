"""Tries each piece of advice: advice.py THUNKSCOPE-CLI FOLDER.

A program is run, the flag that its finding gives is added, or else its source is mended as the
finding says, and the figure that the finding is about is compared. Each is the best of three runs.
"""
import resource
import sys
from pathlib import Path

from recording import CORPUS, ask, build, record


def longest_pause(run):
    return max(run["gc"]["max_pause_ns"], (run["nonmoving"] or {}).get("max_sync_ns", 0))


FIGURES = {
    "elapsed": lambda run: run["duration_ns"] / 1e6,
    "CPU time": lambda run: run["cpu_s"] * 1e3,
    "time in GC": lambda run: run["gc"]["elapsed_ns"] / 1e6,
    "longest pause": lambda run: longest_pause(run) / 1e6,
    "memory in use": lambda run: run["gc"]["max_heap_bytes"] / 2**20,
}

# The program, its flags, the finding, and the figure.
TRIALS = [
    ("healthy/Batches", "-A1m", "gc-time", "time in GC"),
    ("advice/Workers", "-A1m", "gc-time", "elapsed"),
    ("advice/Buffers", "", "gc-time", "elapsed"),
    ("healthy/Window", "-G1", "gc-time", "elapsed"),
    ("advice/Rests", "-I0.1", "gc-time", "CPU time"),
    ("advice/Forces", "", "gc-time", "elapsed"),
    ("advice/Rests", "-I0", "long-pause", "longest pause"),
    ("advice/Store", "-A512m -O2g", "long-pause", "longest pause"),
    ("advice/Workers", "-N2", "gc-waiting", "CPU time"),
    ("advice/Spins", "-N2", "slow-stop", "elapsed"),
    ("leaking/Caf", "-N2", "idle-capabilities", "CPU time"),
    ("advice/Sparks", "-N2", "fizzled-sparks", "elapsed"),
    ("healthy/Stream", "-A512m", "large-heap", "memory in use"),
    ("healthy/Stream", "-H512m", "large-heap", "memory in use"),
    ("healthy/LoadThenServe", "-hT -i0.002", "census-overhead", "elapsed"),
    ("advice/Calls", "", "flush-overhead", "elapsed"),
]


def cpu_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def best_run(cli, program, flags, figure):
    runs = []
    for _ in range(3):
        before = cpu_time()
        log = record(program, "trial", *flags.split())
        runs.append({"cpu_s": cpu_time() - before, **ask(cli, "summary", log)})
        log.unlink()
    return min(runs, key=FIGURES[figure])


def try_advice(cli, folder, name, flags, kind, figure):
    source = CORPUS / f"{name}.hs"
    program = build(source, folder, "-threaded")
    before = best_run(cli, program, flags, figure)
    finding = next((found for found in before["findings"] if found["kind"] == kind), None)
    if finding is None:
        return f"not found among {before['findings']}"
    if "-H" in finding["message"]:
        flags = ""
    elif finding["flag"] is None:
        program = build(source, folder / "mended", "-threaded", "-DMENDED")
    after = best_run(cli, program, f"{flags} {finding['flag'] or ''}", figure)
    return (f"{finding['flag'] or 'mended'}: {figure} {FIGURES[figure](before):.0f} "
            f"to {FIGURES[figure](after):.0f}")


def main(cli, folder, only):
    (folder / "mended").mkdir(parents=True, exist_ok=True)
    for trial in TRIALS:
        if not only or trial[0] in only:
            print(*trial[:3], try_advice(cli, folder, *trial), sep="\t", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3:])
