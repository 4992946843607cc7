"""Times the naming step. Prints a Markdown table.

    names.py BUILD-FOLDER LOG-FOLDER WORK-FOLDER
"""
import json
import subprocess
import sys
from pathlib import Path

from measuring import (KINDS, Goals, interleave, measure, print_heading, print_row,
                       ratio, times)

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from logs import GLOBAL, block, census, heap_begin, log  # noqa: E402

N_SYMBOLS = 500_000
N_BANDS = 5_000


def build_giant(folder):
    """A Haskell program with half a million more functions of 360 bytes, each with a thunk."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Main.hs").write_text("main = return ()\n")
    with open(folder / "bulk.s", "w") as text:
        text.write('.section .note.GNU-stack,"",@progbits\n.section .init.bulk,"axR"\n.align 8\n')
        for i in range(N_SYMBOLS):
            name = f"Bulk{i // 1000}_f{i}x_info"
            text.write(f".quad 1, 16\n.fill 160, 1, 0x90\n.quad 5, 0, 14\n.globl {name}\n"
                       f"{name}: .fill 160, 1, 0x90\n.size {name}, 160\n")
    subprocess.run(["ghc", "-v0", "Main.hs", "bulk.s", "-o", "giant"], cwd=folder, check=True)
    lines = subprocess.check_output(["nm", "giant"], cwd=folder, text=True).splitlines()
    entries = [int(line.split()[0], 16) for line in lines if " Bulk" in line]
    sizes = {hex(entry - 200): 24 for entry in entries[::N_SYMBOLS // N_BANDS]}
    (folder / "giant.eventlog").write_bytes(log(block(GLOBAL, heap_begin(8), census(1, sizes))))


def main(build, logs, work):
    cli = build / "src/cli/thunkscope-cli"
    loads = {kind: [cli, "summary", logs / f"{kind}.eventlog"] for kind in KINDS}
    rounds = interleave({kind: {"named": (load,), "raw": ([*load, "--raw-names"],)}
                         for kind, load in loads.items()}, 16)
    goals = Goals()
    print_heading("Log", "Load with names, against raw ones", "Goal")
    for kind in KINDS:
        cost = ratio(rounds[kind], "named", "raw")
        print_row(kind, times(cost), "1.1×")
        goals.at_most(f"naming ({kind})", cost, 1.1)

    if not (work / "giant.eventlog").exists():
        build_giant(work)
    cost = min(measure([cli, "heap", "--json", "--limit=0", work / "giant.eventlog"])
               for _ in range(3))
    n_named = sum(row["name"].endswith("x (thunk)") for row in json.loads(cost.output)["rows"])
    print_heading("Executable", "Symbols", "Bands named", "Takes", "Goal")
    print_row(f"{(work / 'giant').stat().st_size / 1e6:.0f} MB", f"{N_SYMBOLS:,}",
              f"{n_named:,} of {N_BANDS:,}", f"{cost.wall_s:.2f} s", "1 s")
    goals.at_least("bands named", n_named, N_BANDS)
    goals.at_most("naming from a huge executable", cost.wall_s, 1)
    return goals.report()


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
