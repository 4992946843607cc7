"""Writes small seeds for each fuzzer, from the fixtures and by construction.

    seeds.py FOLDER
"""
import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from struct import pack

TESTS = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(TESTS / "support"), str(TESTS / "snapshot")]
import heaps as h  # noqa: E402
from logs import (GLOBAL, binary, block, census, collection, cost_centre, fixed,  # noqa: E402
                  gauge, heap_begin, ipe, log, marker, message, run, stack_piece, stack_string,
                  stop, strings, thread_label, time_profile, variable, wake)
from lsm import page, text  # noqa: E402

FIXTURES = TESTS / "fixtures"


def starts(pattern, length):
    return [path.read_bytes()[:length] for path in sorted(FIXTURES.glob(pattern))]


def eventlogs():
    yield time_profile(["main;f;g", "main;Lib.h", "GC", "main;f;f"], caps=2)
    for breakdown, keys in [(1, [(1, 2), (1,)]), (7, ["a", "b"]), (8, ["0x40", "0x48"]),
                            (6, ["DRAG", "VOID"])]:
        yield log(block(GLOBAL, heap_begin(breakdown), cost_centre(1, "f"), cost_centre(2, "g"),
                        ipe(0x40, "n_info", "f", "A.hs:1:2-3"), gauge(51, 5, 10), gauge(50, 5, 90),
                        *[census(time, {key: time << 20 for key in keys}) for time in range(1, 9)]))
    yield log(block(0, run(1, 1), thread_label(2, 1, "t"), message(3, "START a"), stop(9, 1, 7),
                    fixed(12, 10), collection(12, 20, 1, 64), gauge(49, 20, 99), wake(21, 1, 1),
                    fixed(34, 22, "7Q", *range(7)), marker(23, "m")),
              block(1, fixed(9, 11), fixed(21, 12), fixed(20, 14), fixed(22, 15), fixed(10, 20),
                    run(22, 1), message(24, "STOP a"), stop(30, 1, 5)),
              block(GLOBAL, *[fixed(id, id) for id in (200, 202, 203, 204, 205)]),
              changes=dict.fromkeys(range(200, 206), 0))
    yield log(block(GLOBAL, variable(210, 0, pack(">QH", 9, 1) + strings("i", "go (Main) (fun)")
                                     + pack(">Q", 0x40) + strings("{}")),
                    fixed(212, 5), fixed(211, 5, "QQQQ", 9, 777, 2048, 0), ipe(1, "r_info", "root"),
                    stack_string(6, 0, "s"), stack_piece(7, [1, 1])))
    yield log(block(0, run(1, 1), message(2, "GHC:started: a [M]"), marker(3, "GHC:allocs:-5"),
                    message(4, "START 1 b"), binary(5, b"OT\3\1" + bytes(8) + b"c"),
                    binary(6, b"OT\3\2" + bytes(8)), message(7, "STOP 1 b"),
                    message(8, "GHC:finished: a [M]"), marker(9, "GHC:allocs:-90"), stop(10, 1)))
    yield from starts("*.eventlog", 6000)
    yield from starts("stream*.eventlog", 16000)


def stack_messages():
    def frame(*events):
        return b"".join(event[11:] for event in events)
    texts = [stack_string(0, 0, "name"), stack_string(0, 1, "F.hs")]
    yield frame(*texts, variable(181, 0, pack(">HQIIQQ", 0xFFCD, 5, 7, 3, 0, 1)),
                stack_piece(0, [1, 2], last=False), stack_piece(0, [pack(">BQ", 3, 5), 1]))
    yield frame(*texts, variable(181, 0, pack(">HQIIQ", 0xFFCD, 5, 7, 3, 1)),
                stack_piece(0, [pack(">BQ", 2, 0), pack(">BQQ", 3, 0, 5)], thread=2),
                stack_piece(0, [1, 3], thread=2))


def snapshots():
    for version, is_profiled, flags in [((912, 1), False, 0), ((904, 8), True, h.PINNED)]:
        heap = h.Heap(version, is_profiled, flags)
        empty, text = heap.bytes(b"ab"), heap.string("ab")
        bco = heap.add(heap.info(h.BCO), empty, empty, empty,
                       (heap.header_bytes // 8 + 6) << 32 | 2, 2, 1)
        stack, _ = heap.stack(heap.info(h.RET_SMALL, 0b10 << 6 | 2), text, 7, heap.info(h.RET_BCO),
                              bco, 1, text, heap.info(h.STOP_FRAME))
        yield heap.snapshot(
            heap.add(heap.info(h.TSO), 0, 0, stack, *[0] * 14),
            heap.constructor("Pair", heap.string("ab"), heap.bytes(b"ab")),
            heap.add(heap.info(h.PAP), 2 << 32 | 1, bco, 1, text),
            heap.add(heap.info(h.SMALL_ARRAY), 2, text, heap.add(heap.info(h.THUNK, 1), 0, empty)),
            heap.add(heap.info(h.WEAK, 4 | 1 << 32), text, empty, text, empty, 0))


def reports():
    yield from starts("*.prof", 6000)
    yield (b"'./app' +RTS '-r'\n\n"
           b"    Entries      Alloc    Alloc'd  Non-void Arguments      STG Name\n" + b"-" * 80
           + b"\n    2000000   48000024          0   2 ii                   Main.go (fun)\n\n"
           + b"*" * 50 + b"\n    2000002 ALLOC_HEAP_ctr\n")


def databases():
    table = text("s_info") + pack(">Q", 15) + text("T") + text("f") + text("M") + text("M.hs")
    for record in [(pack(">Q", 64), table + bytes([3, 4, 1, 9])),
                   (pack(">I", 1), text("f") + text("M") + text("") + b"\1\0")]:
        packed, entry = io.BytesIO(), tarfile.TarInfo("data/1.keyops")
        entry.size = len(page([record]))
        with tarfile.open(fileobj=packed, mode="w") as archive:
            archive.addfile(entry, io.BytesIO(page([record])))
        yield packed.getvalue()[:entry.size + 1536]


def executables():
    low = "-Wl,-Ttext-segment=0x1000"
    for flags in [["-static", low], ["-static", low, "-s"],
                  ["-pie", "-Wl,--no-as-needed,-rpath,$ORIGIN", "-lm"]]:
        with tempfile.NamedTemporaryFile() as output:
            subprocess.run(["cc", "-nostdlib", "-Wl,-z,max-page-size=64,-z,noexecstack", "-g",
                            TESTS / "fuzz/executable.s", *flags, "-o", output.name], check=True)
            yield Path(output.name).read_bytes()


def memories():
    """A capability whose thread runs Haskell code, or has made a safe call. See the harness."""
    number, pointer, table = range(3)
    tso, stack, call, task = 130, 150, 200, 220
    words = {112: (pointer, tso), 119: (pointer, task), task: (number, 9), 511: (number, 9),
             tso: (table, 52), tso + 3: (pointer, stack), tso + 6: (number, 7),
             tso + 9: (pointer, 0), stack: (table, 53), stack + 1: (number, 5),
             stack + 2: (pointer, stack + 3), stack + 3: (table + 4, 30),
             stack + 5: (table + 4, 33), stack + 6: (pointer, 230), 230: (table, 15),
             stack + 7: (table, 36), 509: (pointer, stack + 3), 510: (pointer + 4, 100)}
    for more in [{120: (number, 1)},
                 {125: (pointer, call), call + 1: (pointer, tso), call + 5: (pointer, task)}]:
        yield b"".join(pack(">HBB", index, *word) for index, word in (words | more).items())


def words():
    yield from [b"--focus=Main.go\n--from=1.5s\n--view=sandwich\n--search=a.*b",
                b"--bands=7\n--only-mine\n--mine=A.*,b\n--to=3ms", b"--list=slowest\n--thread=3",
                b"basezm4zi18_GHCziBase_zdfOrdListzuzdccompare_info\n_Main_zdwgo_s1aB_entry\n"
                b"ghc-prim:GHC.Tuple.(,)\nstg_ap_0_fast",
                b"allocated=5%\nspan:a.p99=2ms\nfunction:M.f=10%\npause.max=1s",
                b"START 12 a\nGHC:started: a [M]\nsrc/A.hs:(1,2)-(3,4)\nCAF:lvl_r1Ab"]


def main(folder):
    for target, seeds in {"eventlog": eventlogs(), "stacks": stack_messages(),
                          "hp": starts("*.hp", 2500), "prof": reports(), "snapshot": snapshots(),
                          "ipedb": databases(), "elf": executables(),
                          "ownlog": eventlogs(), "walker": memories(), "words": words()}.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / target / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
