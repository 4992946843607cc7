"""Times the commands on logs of unusual shapes, and prints a Markdown table.

    shapes.py BUILD-FOLDER LOG-FOLDER
"""
import multiprocessing
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))
from logs import (GLOBAL, MILLISECOND, block, census, collection, heap_begin, ipe,  # noqa: E402
                  log, marker, run, stack_piece, stop, thread_label)
from measuring import Goals, measure, megabytes, print_heading, print_row  # noqa: E402

MAX_SECONDS = 5
MAX_MEMORY_SHARES = {"info_tables": 0.4, "stack_messages": 0.4}


def blocks(cap, events, per_block=10000):
    return [block(cap, *events[i:i + per_block]) for i in range(0, len(events), per_block)]


def info_tables():
    tables = [ipe(0x1000 + 8 * i, f"sat_s{i}_info", f"f{i // 9}", f"M{i // 999}.hs:{i % 999}:1-9")
              for i in range(10**6)]
    sizes = {hex(0x1000 + 800 * i): 16 * i for i in range(5000)}
    return blocks(GLOBAL, tables) + [block(GLOBAL, heap_begin(8))] + [
        block(GLOBAL, census(i * MILLISECOND, sizes)) for i in range(1, 51)]


def stack_messages():
    tables = [ipe(0x1000 + 8 * i, f"f{i}_info", f"f{i}", f"M.hs:{i}:1-9") for i in range(2000)]
    shuffled = [0x1000 + 8 * (i * 7919 % 2000) for i in range(2000)]
    return blocks(GLOBAL, tables) + blocks(0, [
        stack_piece(i * MILLISECOND, shuffled[:30] + shuffled[30 + i % 1900:][:20 + i % 7])
        for i in range(1, 160000)], 2000)


def buckets():
    return [block(GLOBAL, heap_begin(4))] + [
        block(GLOBAL, census(i * MILLISECOND, {f"T{n}": 16 * (n + i) for n in range(10**5)}))
        for i in range(1, 21)]


def threads():
    return blocks(0, [thread_label(i * 100, i % 10**5 + 1, f"worker {i % 10**5}")
                      + run(i * 100, i % 10**5 + 1) + stop(i * 100 + 60, i % 10**5 + 1, 7)
                      for i in range(5 * 10**5)])


def capabilities():
    return [part for cap in range(256) for part in blocks(cap, [
        run(i * 1000, cap + 1) + stop(i * 1000 + 600, cap + 1)
        + (collection(i * 1000 + 700, i * 1000 + 900) if i % 256 == cap else b"")
        for i in range(8000)])]


def markers():
    return blocks(0, [marker(i * 1000, f"request {i}") for i in range(10**6)])


SHAPES = {"a million IPE events": (info_tables, "heap"),
          "160,000 sampled stacks": (stack_messages, "top"),
          "100,000 buckets": (buckets, "heap"),
          "100,000 threads": (threads, "runtime"), "256 capabilities": (capabilities, "runtime"),
          "a million markers": (markers, "events")}


def main(build, folder):
    print_heading("Shape", "Size", "`summary`", "Peak memory", "Of the file", "Its own command",
                  "`export html`")
    folder.mkdir(parents=True, exist_ok=True)
    goals = Goals()
    for title, (make, command) in SHAPES.items():
        path = folder / f"{make.__name__}.eventlog"
        if not path.exists():
            # In a process of its own, as a child's peak memory starts from its parent's.
            writer = multiprocessing.Process(target=lambda: path.write_bytes(log(*make())))
            writer.start()
            writer.join()
        summary, own, page = (
            sorted(measure([build / "src/cli/thunkscope-cli", *words, "-o", "/dev/null", path])
                   for _ in range(3))[1] for words in [["summary"], [command], ["export", "html"]])
        share = summary.peak_bytes / path.stat().st_size
        print_row(title, megabytes(path.stat().st_size), f"{summary.wall_s:.2f} s",
                  megabytes(summary.peak_bytes), f"{share:.0%}", f"{own.wall_s:.2f} s",
                  f"{page.wall_s:.2f} s")
        goals.at_most(f"time ({title})", max(summary, own, page).wall_s, MAX_SECONDS)
        goals.at_most(f"memory ({title})", share, MAX_MEMORY_SHARES.get(make.__name__, share))
    return goals.report()


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
