"""Files that look sound and are not, and sound ones that look odd."""
import subprocess
from struct import pack

from logs import (GLOBAL, SECOND, binary, block, census, collection, fixed, gauge, header,
                  heap_begin, ipe, log, marker, stack_piece, stack_string, time_profile)
from product import FIXTURES, ScratchCase, cli, folded, report, rows

TITLE = """\tMon Jan  5 10:00 2026 Time and Allocation Profiling Report  (Final)

\t   app +RTS -p -RTS

\ttotal time  =        0.10 secs   (100 ticks @ 1000 us, 1 processor)
\ttotal alloc = 1,000 bytes  (excludes profiling overheads)

"""


def prof(*tree, counts=False):
    """Each row is an indented label, its own percentage and its inherited one."""
    heading = "COST CENTRE MODULE SRC       no. entries  %time %alloc   %time %alloc"
    return (TITLE + heading + "  ticks  bytes" * counts + "\n\n" + "".join(
        f"{label:12}Main   M.hs:{i}:1  {i:3} 1 {own:6.1f} {own:6.1f} {total:6.1f} {total:6.1f}"
        + f" {own} {own * 10}" * counts + "\n"
        for i, (label, own, total) in enumerate(tree, 1))).encode()


def hp(*samples, job="app"):
    return (f'JOB "{job}"\nDATE "d"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n' + "".join(
        f"BEGIN_SAMPLE {time}\n" + "".join(f"{k}\t{v}\n" for k, v in sizes.items())
        + f"END_SAMPLE {time}\n" for time, sizes in [(0, {}), *samples])).encode()


def json_prof(ticks, argument="./app"):
    return ('{\n"program": "app",\n"arguments": ["%s"],\n"rts_arguments": [],\n"total_ticks": %d,\n'
            '"cost_centres": [{"id": 1, "label": "MAIN", "module": "MAIN", "src_loc": "<built-in>"}'
            '],\n"profile": {"id": 1, "ticks": %d, "children": []}\n}\n'
            % (argument, ticks, ticks)).encode()


def problems(source):
    return " ".join(problem["message"] for problem in report("summary", source)["problems"])


class Reports(ScratchCase):
    def test_the_tail_of_a_longer_report(self):
        for counts in [False, True]:
            data = prof(("MAIN", 0, 100), (" main", 0, 100), ("  solo", 100, 100),
                        ("  stale", 0, 40), ("   staler", 40, 40), counts=counts)
            self.assertEqual(list(folded(data).values()), [100])
            self.assertIn("left over", problems(data))
        self.assertIn("left over", problems(json_prof(5) + b'ticks": 9, "children": []}]}\n}\n'))
        data = hp((1, {"a": 1}), (2, {})) + b"99\nEND_SAMPLE 7\n" + hp((8, {"b": 9}), (9, {}))[90:]
        self.assertEqual([row["name"] for row in rows("heap", data)], ["a"])
        self.assertIn("left over", problems(data))

    def test_an_empty_label(self):
        data = prof(("MAIN", 0, 100), (" a", 0, 30), ("  b", 30, 30), (" ", 10, 70),
                    ("  c", 60, 60))
        self.assertEqual(folded(data), {"MAIN.MAIN;Main.a;Main.b": 30, "MAIN.MAIN;Main.": 10,
                                        "MAIN.MAIN;Main.;Main.c": 60})
        self.assertEqual(problems(data), "")

    def test_a_second_json_report(self):
        self.assertEqual(report("top", json_prof(5) + json_prof(900))["total"], 5)
        self.assertIn("second report", problems(json_prof(5) + json_prof(900)))

    def test_windows_paths_with_and_without_escapes(self):
        for written in [r"C:\tools\bin\report.exe", r"C:\\tools\\bin\\report.exe"]:
            self.assertEqual(report("summary", json_prof(1, written))["command_line"],
                             r"'C:\tools\bin\report.exe'")

    def test_a_ticky_report(self):
        table = ("'./app' +RTS '-r'\n\n"
                 "    Entries      Alloc    Alloc'd  Non-void Arguments      STG Name\n" + "-" * 80
                 + "\n    2000000   48000024          0   2 ii                   Main.go (fun)"
                 "\n       300012345678901         16   0                      sat (Main) in go\n")
        data = (table + "\n" + "*" * 50 + "\n    2000002 ALLOC_HEAP_ctr\n").encode()
        self.assertEqual([(row["name"], row["entries"], row["allocs_bytes"], row["allocd_bytes"],
                           row["arguments"]) for row in rows("ticky", data)],
                         [("sat (Main) in go", 3000, 12345678901, 16, None),
                          ("Main.go (fun)", 2000000, 48000024, 0, "ii")])
        self.assertEqual((report("summary", data)["program"], problems(data)), ("app", ""))
        self.assertIn("ends inside", problems(table.encode()))


class Heaps(ScratchCase):
    def times(self, data):
        return [row["time_ns"] // SECOND for row in report("heap", data, "--series")["series"]]

    def test_a_forked_child_is_not_mixed_in(self):
        parent, child = {"parent": 9}, {"child": 1}
        data = hp((5, parent), (1, child), (6, parent), (2, child), (3, {}), (7, parent), (8, {}))
        self.assertEqual(self.times(data), [5, 6, 7])
        self.assertIn("two processes", problems(data))
        overtaken = hp((5, parent), (1, child), (6, child), (7, {}), (6, parent), (8, {}))
        self.assertEqual(self.times(overtaken), [5])

    def test_a_line_break_in_an_argument(self):
        summary = report("summary", hp((1, {"T": 1}), (2, {}), job='q ""a""\nb\nc +RTS -hy'))
        self.assertEqual((summary["program"], summary["heap"]["breakdown"], summary["complete"]),
                         ("q", "-hy", True))

    def test_base_moved_to_ghc_internal(self):
        names = [("ghc-prim:GHC.Types.:", "ghc-internal:GHC.Internal.Types.:"),
                 ("base:Data.Either.Left", "ghc-internal:GHC.Internal.Data.Either.Left")]
        old, new = [self.write(str(side), hp((1, {pair[side]: 8 for pair in names}), (2, {})))
                    for side in (0, 1)]
        self.assertEqual(report("heap", new)["breakdown"], "-hT")
        self.assertEqual([row["status"] for row in report("diff", new, old)["heap"]["rows"]],
                         ["both"] * 2)

    def test_the_pool_of_ghc_10(self):
        for data in [hp((1, {"0x0": 8}), (2, {})),
                     log(block(GLOBAL, heap_begin(8), census(1, {"0x0": 8})))]:
            self.assertEqual(rows("heap", data)[0]["name"], "<no source information>")

    def test_a_census_far_above_the_live_data(self):
        sizes = {1: 900_000, 2: 900 * 10**9, 3: 10**9, 4: 800_000}
        data = log(block(GLOBAL, heap_begin(7), *[census(s * SECOND, {"a": size})
                                                  for s, size in sizes.items()]),
                   block(0, *[collection(s * SECOND - 5, s * SECOND + 5, 1)
                              + gauge(51, s * SECOND + 9, 10**6) + gauge(50, s * SECOND + 9, 2**31)
                              for s in sizes]))
        self.assertEqual(self.times(data), [1, 4])
        self.assertIn("2 in all", problems(data))

    def test_a_page_lists_as_many_buckets_as_it_is_asked_to(self):
        data = hp((1, {f"b{i}x": i + 1 for i in range(1600)}), (2, {}))
        for flags, count in [([], 1500), (["--limit-detailed=5000"], 1600)]:
            self.assertEqual(cli("export", "html", *flags, "-", stdin=data).stdout.count("x</td>"),
                             count)

    def test_many_bands_equal_few(self):
        data = hp(*[(s, {f"b{i}": s + i for i in range(300) if (i + s) % 3}) for s in (1, 2, 3)],
                  (4, {}))
        for bands in [0, 280, 5]:
            series = report("heap", data, "--bands", bands)["series"]
            for row in series:
                i, s = int(row["name"][1:]) if not row["other"] else None, row["census"]
                self.assertTrue(row["other"] or row["bytes"] == (s + i) * ((i + s) % 3 > 0))
            self.assertEqual(sum(row["bytes"] for row in series),
                             sum(s + i for s in (1, 2, 3) for i in range(300) if (i + s) % 3))


def wide_piece(time, entries, thread, tag=0xFFCA):
    return binary(time, pack(">HIQH", tag, 0, thread, len(entries)) + b"".join(entries))


class Logs(ScratchCase):
    def test_stacks_of_release_0_5(self):
        text = "é🔥".encode()
        frames = [pack(">BQ", 1, 1), pack(">BQ", 2, 7)]
        data = log(block(GLOBAL, ipe(1, "t", "main")),
                   block(0, binary(1, b"\xff\xc0\0"), wide_piece(2, [], 4),
                         binary(3, pack(">HQH", 0xFFCC, 7, len(text)) + text),
                         wide_piece(4, frames[:1], 9, 0xFFCB), wide_piece(5, frames[1:], 9)))
        expected = {"thread 4;<self>": 1, "thread 9;Main main;é🔥": 1}
        self.assertEqual(folded(data, "--per-thread"), expected)
        summary = report("summary", data)
        self.assertEqual((summary["stacks"]["dialect"], summary["complete"]), ("c", True))
        cli("slice", "--from=4ns", "-o", self.folder / "piece", self.write("whole", data))
        self.assertEqual(folded(self.folder / "piece"), {"Main main;é🔥": 1})

    def test_stacks_that_cannot_be_read_are_a_problem(self):
        for event, words in [(binary(1, b"\xff\xc0\1") + wide_piece(2, [], 4), "version 1"),
                             (binary(1, b"\xff\xca" + bytes(30)), "could not be read"),
                             (binary(1, b"CA11" + bytes(9)), "pre-release")]:
            self.assertIn(words, problems(log(block(0, event))))

    def test_folded_lines_have_one_number_and_no_control_character(self):
        texts = ["step 2", "a\x9b31mb"]
        data = log(block(0, *[stack_string(1, i, text) + stack_piece(2, [pack(">BQ", 2, i)])
                              for i, text in enumerate(texts)]))
        self.assertEqual(folded(data), {"step 2;<self>": 1, "a 31mb": 1})

    def test_folding_a_heap_profile(self):
        data = log(block(GLOBAL, heap_begin(1), census(1, {(5,): 64})))
        self.assertEqual(list(folded(data).values()), [64])

    def test_the_logs_of_two_runs_joined(self):
        first, second = time_profile(["a"] * 3), time_profile(["b"] * 9)
        real = (FIXTURES / "crawler-n2.eventlog").read_bytes()
        longer = (FIXTURES / "ledger-leaky-hc.eventlog").read_bytes()
        self.assertEqual(folded(first + second), folded(first))
        self.assertEqual(report("summary", real + longer)["gc"], report("summary", real)["gc"])
        self.assertEqual(report("events", real + longer), report("events", real))
        for data in [first + second, first[:-9] + second, real + longer, longer + real]:
            self.assertIn("another run", problems(data))

    def test_another_process_is_known_by_its_id_too(self):
        def part(pid, time):
            return block(GLOBAL, fixed(32, time, "II", 0, pid))

        def logs(*parts):
            return b"".join(log(*blocks, changes={32: 8}) for blocks in parts)

        self.assertEqual(problems(logs([part(1, 5)], [part(1, 9)])), "")
        self.assertIn("another run", problems(logs([part(1, 5)], [part(2, 9)])))
        late = logs([part(1, 5)], [block(0, marker(8, "m")), part(2, 9)])
        self.assertIn("head -c", cli("summary", "-", stdin=late, status=1).stderr)

    def test_converted_line_ends_in_a_small_log(self):
        data = header() + block(0, marker(1, "m"))
        self.assertIn("line endings", cli("summary", "-", stdin=data.replace(b"\n", b"\r\n"),
                                          status=1).stderr)

    def test_each_zstd_frame_may_name_a_long_window(self):
        data = time_profile(["a"] * 100)
        packed = b"".join(subprocess.check_output(["zstd", "--long=31"], input=part)
                          for part in [data[:2500], data[2500:]])
        self.assertEqual(report("summary", self.write("a.zst", packed)), report("summary", data))
