"""Text and JSON .prof files."""
import json
import re
import unittest

from ghc_reports import check_flat_table
from product import FIXTURES, cli, folded, report, rows

EXACT = (FIXTURES / "ledger-leaky-hc.prof").read_bytes()
ROUNDED = (FIXTURES / "crawler-n2-time.prof").read_bytes()
JSON = (FIXTURES / "minml-time-json.prof").read_bytes()


def text_report(heading, *lines, ticks="200 ticks @ 1000 us, 1 processor"):
    return "\n".join(["\tThu Mar  3 00:29 2011 Time and Allocation Profiling Report  (Final)", "",
                      "\t   prog +RTS -p -RTS", "", f"\ttotal time  = 9.99 secs   ({ticks})",
                      "\ttotal alloc = 1,000 bytes  (excludes profiling overheads)", "",
                      heading + " no. entries %time %alloc %time %alloc", "", *lines, ""]).encode()


def json_report(cost_centres, profile):
    return ('{"program": "p", "arguments": ["p"], "rts_arguments": [], "total_ticks": 1, '
            f'"tick_interval": 1000, "cost_centres": [{cost_centres}], '
            f'"profile": {profile}}}').encode()


class Text(unittest.TestCase):
    def test_totals(self):
        summary = report("summary", EXACT)
        self.assertEqual([summary["format"], summary["program"], summary["events"], summary["gc"]],
                         ["prof", "ledger-threaded", None, None])
        for weight, unit, total in [("time", "samples", 890), ("alloc", "bytes", 1_155_260_600)]:
            top = report("top", EXACT, "--weight", weight)
            self.assertEqual([top["unit"], top["total"], top["estimated"]], [unit, total, False])
        entries = rows("top", EXACT, "--weight=entries", "--search", "postLazy$")
        self.assertEqual(entries[0]["self"], 400_000)

    def test_estimates_agree_with_the_flat_table_and_the_totals(self):
        check_flat_table(self, FIXTURES / "crawler-n2-time.prof")
        top = report("top", ROUNDED)
        self.assertEqual([top["total"], top["estimated"]], [1047, True])

    def test_rows_that_each_round_to_nothing_keep_their_sum(self):
        data = text_report("COST CENTRE MODULE", "MAIN        MAIN 1 0 0.0 0.0 100.0 100.0",
                           " big        M    2 1 90.0 90.0 90.0 90.0",
                           " many       M    3 1 0.0 0.0 10.0 10.0",
                           *[f"  f{i:<8} M    9 1 0.0 0.0 0.0 0.0" for i in range(500)],
                           ticks="1000000 ticks @ 1000 us, 1 processor")
        found = {row["name"]: row for row in rows("top", data)}
        self.assertAlmostEqual(found["many"]["total_share"], 0.1, delta=0.001)
        self.assertLess(found["many"]["self_share"], 0.001)

    def test_decimal_commas(self):
        self.assertEqual(rows("top", FIXTURES / "comma-9.0.2.prof")[0]["self"], 121)

    def test_files_that_were_saved_again(self):
        text = ROUNDED.decode()
        for data in [text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"),
                     text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", "\r").encode(),
                     text.replace(" ", "\xa0").encode(), text.rstrip().encode(),
                     re.sub("(?m)^(?=.)", "    ", text).encode()]:
            self.assertEqual(folded(data), folded(ROUNDED))

    def test_columns_that_touch_and_old_tick_text(self):
        data = text_report("COST CENTRE MODULE", "MAIN        MAIN       1 0 0.0 0.0 100.0 100.0",
                           " f          Long.Mod2104975 7 50.0 50.0 50.0 50.0",
                           " two words  M     1712345678901 50.0 50.0 50.0 50.0",
                           ticks="12 ticks @ 20 ms")
        self.assertEqual(folded(data, "--weight=entries"),
                         {"MAIN.MAIN;Long.Mod2.f": 7, "MAIN.MAIN;M.two words": 12345678901})
        self.assertEqual(report("summary", data)["duration_ns"], 240_000_000)

    def test_locations_with_spaces_and_the_time_of_many_processors(self):
        data = text_report("COST CENTRE MODULE SRC",
                           "MAIN        MAIN   <built-in> 1 0 0.0 0.0 100.0 100.0",
                           " a b        M      C:\\My Code\\M.hs:3:1-9 2 1 100.0 100.0 100.0 100.0",
                           ticks="800 ticks @ 1000 us, 8 processors")
        self.assertEqual([rows("top", data)[0][key] for key in ["name", "module", "location"]],
                         ["a b", "M", "C:\\My Code\\M.hs:3:1-9"])
        self.assertEqual(report("summary", data)["duration_ns"], 100_000_000)

    def test_a_garbled_line_is_reported_and_its_callees_are_not_misplaced(self):
        data = text_report("COST CENTRE MODULE", "MAIN        MAIN 1 0 0.0 0.0 100.0 100.0",
                           " a          M    2 1 20.0 20.0 20.0 20.0", " b     M  3 1 3#.0",
                           "  c         M    4 1 50.0 50.0 50.0 50.0")
        self.assertEqual([problem["message"] for problem in report("summary", data)["problems"]],
                         ["Line 12 is garbled, and was skipped"])
        self.assertEqual(folded(data), {"MAIN.MAIN;M.a": 40, "MAIN.MAIN;<lost rows>;M.c": 100,
                                        "MAIN.MAIN;<lost rows>": 60})

    def test_a_file_cut_between_lines_says_so(self):
        cut = b"".join(EXACT.splitlines(keepends=True)[:40])
        self.assertIn("Rows are missing", report("summary", cut)["problems"][0]["message"])

    def test_the_retainer_log_around_a_report(self):
        before = b"Retainer Profiling: 0, at 0.06 seconds\n\tMax auxiliary stack size = 12\n"
        after = b"\nRetainer sets created during profiling:\nSET 2 = {<SYSTEM.SYSTEM>}\n"
        self.assertEqual(folded(before + EXACT + after, "--strict"), folded(EXACT))
        self.assertIn("retainer sets", cli("top", "-", stdin=before + after, status=1).stderr)

    def test_there_is_no_time_axis(self):
        self.assertIn("totals alone", cli("top", "--to=1s", "-", stdin=EXACT, status=1).stderr)
        self.assertIn("Only an eventlog", cli("events", "-", stdin=EXACT, status=1).stderr)


class Json(unittest.TestCase):
    def test_ghcs_invalid_json(self):
        summary = report("summary", FIXTURES / "comma-json-9.0.2.prof")
        self.assertEqual([summary["time"]["samples"], summary["complete"]], [338, True])
        self.assertIn('a"b', summary["command_line"])

    def test_backslashes_and_quotes_escaped_or_not(self):
        for label, location in [(r'f\"x\".\\', r"src\\new\\T.hs:1:1"),
                                ('f"x".\\', r"src\new\T.hs:1:1")]:
            data = json_report(f'{{"id": 1, "label": "{label}", "module": "M", '
                               f'"src_loc": "{location}", "is_caf": false}}',
                               '{"id": 0, "children": [{"id": 1, "ticks": 1, "children": []}]}')
            self.assertEqual([rows("top", data)[0][key] for key in ["name", "location"]],
                             ['f"x".\\', r"src\new\T.hs:1:1"])

    def test_keys_in_any_order(self):
        rewritten = json.dumps(json.loads(JSON), sort_keys=True, indent=1).encode()
        self.assertEqual(folded(rewritten), folded(JSON))

    def test_a_stack_of_a_hundred_thousand_frames(self):
        profile = '{"id": 1, "children": [' * 100_000 + '{"id": 1, "ticks": 1}' + "]}" * 100_000
        data = json_report('{"id": 1, "label": "f", "module": "M", "src_loc": ""}', profile)
        self.assertEqual(folded(data), {"MAIN.MAIN" + ";M.f" * 100_000: 1})

    def test_a_cut_file_gives_no_more_than_it_held(self):
        whole = folded(JSON)
        for end in range(len(JSON) - 3000, len(JSON) - 10, 271):
            self.assertFalse(report("summary", JSON[:end])["complete"])
            self.assertLessEqual(folded(JSON[:end]).items(), whole.items())
