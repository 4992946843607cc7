"""The header's sizes drive the decoder, whichever GHC wrote them."""
import unittest
from struct import pack

from logs import (END, GLOBAL, VARIABLE, block, census, fixed, header, heap_begin, ipe, log,
                  marker, message, run, stop, strings, variable)
from product import cli, report, rows


def fields(event):
    return {k: v for k, v in event.items() if k not in ("time_ns", "capability", "id", "name")}


class Layouts(unittest.TestCase):
    def decode(self, event, changes):
        events = report("events", log(block(0, event, marker(9, "next")), changes=changes))
        self.assertEqual(events[1]["text"], "next")
        return fields(events[0])

    def test_the_longest_layout_that_fits_is_used(self):
        self.assertEqual(self.decode(fixed(2, 1, "IH", 7, 5), {2: 6}),
                         {"thread": 7, "status": 5, "reason": "finished"})
        self.assertEqual(self.decode(fixed(2, 1, "IHI", 7, 8, 9), {})["info"], 9)

    def test_appended_bytes_are_skipped(self):
        self.assertEqual(self.decode(fixed(1, 1, "IQ", 7, 99), {1: 12}), {"thread": 7})

    def test_a_widened_field_is_not_an_appended_one(self):
        self.assertEqual(self.decode(fixed(207, 1, "BIII", 3, 1, 2, 3), {207: 13}),
                         {"log2_block_size": 3, "active_segments": 1, "filled_segments": 2,
                          "live_blocks": 3})
        self.assertEqual(self.decode(fixed(207, 1, "HIII", 300, 1, 2, 3), {207: 14})["block_size"],
                         300)

    def test_optional_fields_appear_only_when_present(self):
        start = pack(">QH", 1, 2) + strings("IM", "go")
        self.assertNotIn("info", self.decode(variable(210, 1, start), {}))
        whole = self.decode(variable(210, 1, start + pack(">Q", 2**64 - 2) + strings("{}")), {})
        self.assertEqual([whole["info"], whole["json"]], [2**64 - 2, "{}"])

    def test_text_before_a_number(self):
        self.assertEqual(self.decode(variable(42, 1, b"abc" + pack(">I", 5)), {42: VARIABLE}),
                         {"text": "abc", "string_id": 5})

    def test_empty_arguments_are_real(self):
        self.assertEqual(self.decode(variable(30, 1, b"\0" * 4 + strings("a", "", "")), {})["args"],
                         ["a", "", ""])

    def test_unknown_and_ill_fitting_events_are_counted_and_skipped(self):
        data = log(block(0, fixed(300, 1, "H", 1), variable(77, 2, b"xyz"), fixed(1, 3, "H", 1),
                         variable(4, 4, b"123456"), variable(44, 5, b"1"), marker(6, "m")),
                   changes={300: 2, 77: VARIABLE, 1: 2, 4: VARIABLE})
        summary = report("summary", data)
        self.assertEqual([summary["events"], summary["unknown_events"]], [6, 5])
        self.assertIn("not laid out as GHC writes them", summary["problems"][0]["message"])
        self.assertEqual([(e["name"], e["payload"]) for e in report("events", data)[:2]],
                         [("Kind 300", "0001"), ("Kind 77", "78797a")])

    def test_sizes_that_6_12_declares_wrongly(self):
        changes = {0: 8, 1: 8, 2: 10, 17: 0, 45: None}
        data = log(fixed(17, 1, "H", 3), block(1, run(2, 5), fixed(2, 3, "IH", 5, 5)),
                   changes=changes)
        self.assertEqual([(e["capability"], e["name"]) for e in report("events", data)],
                         [(None, "STARTUP"), (1, "RUN_THREAD"), (1, "STOP_THREAD")])
        self.assertEqual(report("summary", data)["capabilities"], 3)

    def test_sizes_that_9_3_declares_wrongly(self):
        self.assertEqual(self.decode(fixed(201, 1, "I", 8), {201: 0}), {"marked": 8})

    def test_the_stop_statuses_of_7_8_2(self):
        self.assertEqual(self.decode(stop(1, 1, 9), {})["reason"], "blocked on a read")
        self.assertEqual(self.decode(stop(1, 1, 9), {59: None})["reason"],
                         "blocked on a black hole")


class InfoTables(unittest.TestCase):
    def test_every_kind_of_ipe_length(self):
        extended = pack(">Q", 5) + strings("e_info", "1", "", "", "M", ":") + b"future"
        data = log(block(GLOBAL, heap_begin(8), ipe(1, "a_info", excess=0), ipe(2, "b_info"),
                         ipe(3, "c_info", type="T" * 70000, excess=0),
                         ipe(4, "d_info", type="T" * 70000), variable(169, 0, extended),
                         census(1, {f"0x{n}": 10 - n for n in range(1, 7)})))
        self.assertEqual([row["name"] for row in rows("heap", data, "--raw-names")],
                         ["a_info", "b_info", "c_info", "d_info", "e_info", "0x6"])
        self.assertTrue(report("summary", data)["complete"])

    def test_entries_may_follow_their_use_and_match_as_numbers(self):
        data = log(block(GLOBAL, heap_begin(8), census(0, {"0x00AB": 8}),
                         ipe(0xAB, "sat_s1_info", "go", "A.hs:3:1-4", module="A")))
        row = rows("heap", data)[0]
        self.assertEqual([row["raw_name"], row["module"], row["location"], row["label"]],
                         ["go (sat_s1_info)", "A", "A.hs:3:1-4", "0x00AB"])


class Blocks(unittest.TestCase):
    def test_events_come_in_time_order_with_ties_in_file_order(self):
        data = log(block(1, message(5, "d"), message(7, "f")),
                   block(0, message(1, "a"), message(5, "e"), message(3, "b"), message(3, "c")))
        self.assertEqual("".join(event["text"] for event in report("events", data)), "abcdef")

    def test_a_log_without_blocks(self):
        data = log(*[message(time, "x" * 100) for time in range(9000)])
        summary = report("summary", data)
        self.assertEqual([summary["events"], summary["complete"]], [9000, True])

    def test_markers_without_usable_sizes(self):
        for size in [0, 2**31]:
            data = log(block(1, message(1, "a"), size=size), block(2, message(2, "b"), size=size))
            self.assertEqual([event["capability"] for event in report("events", data)], [1, 2])

    def test_a_block_larger_than_any_that_ghc_writes(self):
        data = log(block(3, *[message(time, "x" * 60000) for time in range(100)]))
        self.assertEqual([event["capability"] for event in report("events", data)], [3] * 100)

    def test_a_marker_within_a_block_replaces_it(self):
        data = log(block(0, message(1, "a"), block(1, message(2, "b"))))
        self.assertEqual([event["capability"] for event in report("events", data)], [0, 1])

    def test_the_end_marker_inside_a_block(self):
        data = header() + block(GLOBAL, marker(1, "a"), END)
        self.assertTrue(report("summary", data)["complete"])

    def test_a_second_header_replaces_the_sizes(self):
        data = log(block(0, fixed(2, 1, "IH", 1, 3)), changes={2: 6}) + log(block(0, stop(2, 2)))
        self.assertEqual([event["thread"] for event in report("events", data)], [1, 2])

    def test_a_marker_before_the_first_header(self):
        data = block(GLOBAL, size=2712) + log(block(0, marker(1, "a")))
        self.assertEqual(report("summary", data)["events"], 1)


class Text(unittest.TestCase):
    HOSTILE = b'\x1b[2J"\\\n\x1f\xff\xe3\x81 \xc2\x9b\xce\xbb'

    def test_json_keeps_text_and_replaces_what_is_not_utf8(self):
        data = log(block(GLOBAL, marker(1, self.HOSTILE), census(2, {self.HOSTILE: 1})))
        expected = '\x1b[2J"\\\n\x1f\ufffd\ufffd\ufffd \x9bλ'
        self.assertEqual(report("events", data)[0]["text"], expected)
        self.assertEqual(rows("heap", data)[0]["name"], expected)

    def test_no_escape_reaches_the_terminal(self):
        data = log(block(GLOBAL, variable(30, 0, b"\0" * 4 + strings(self.HOSTILE)),
                         census(2, {self.HOSTILE: 1})))
        for command in ["summary", "heap", "events"]:
            text = cli(command, "-", stdin=data).stdout
            self.assertIn("\\x1b[2J", text)
            self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\x7f-\x9f]")

    def test_labels_that_differ_only_in_bad_bytes_stay_apart(self):
        data = log(block(GLOBAL, census(1, {b"a\xfe": 1, b"a\xff": 2})))
        self.assertEqual([row["peak_bytes"] for row in rows("heap", data)], [2, 1])

    def test_the_environment_is_hidden_unless_asked_for(self):
        data = log(block(GLOBAL, variable(31, 1, b"\0" * 4 + strings("KEY=secret"))))
        for flags in [["events"], ["events", "--json"], ["summary"], ["summary", "--json"]]:
            self.assertNotIn("secret", cli(*flags, "-", stdin=data).stdout)
        self.assertEqual(report("events", data, "--show-environment")[0]["env"], ["KEY=secret"])
