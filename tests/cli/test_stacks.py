"""ghc-stack-profiler's messages, in both dialects."""
import unittest
from struct import pack

from logs import (GLOBAL, binary, block, ipe, log, sample, stack_piece, stack_string,
                  thread_label)
from product import cli, folded, report, rows

NAMES = block(GLOBAL, ipe(1, "r_info", "root"), ipe(2, "x_info", "x"), ipe(3, "y_info"),
              ipe(4, "x2_info", "x", "A.hs:9:1"))


def note(id):
    return pack(">BQ", 2, id)


def stacks(*events, flags=()):
    return {stack.replace("Main ", ""): weight
            for stack, weight in folded(log(block(0, *events), NAMES), *flags).items()}


class Dialects(unittest.TestCase):
    def test_the_direction_is_guessed_from_what_consecutive_samples_share(self):
        expected = {"root;x": 1, "root;y": 1}
        self.assertEqual(stacks(stack_piece(1, [1, 2]), stack_piece(2, [1, 3])), expected)
        self.assertEqual(stacks(stack_piece(1, [2, 1]), stack_piece(2, [3, 1])), expected)

    def test_the_guess_is_reported_and_can_be_overridden(self):
        events = [stack_piece(1, [1, 2]), stack_piece(2, [1, 3])]
        facts = report("summary", log(block(0, *events)))["stacks"]
        self.assertEqual([facts["samples"], facts["dialect"], facts["dialect_guessed"]],
                         [2, "b", True])
        self.assertEqual(stacks(*events, flags=["--dialect=a"]), {"x;root": 1, "y;root": 1})

    def test_locations_in_both_layouts(self):
        texts = [stack_string(1, 0, "größe"), stack_string(1, 1, "F.hs")]
        in_a = [binary(2, pack(">HQIIQQ", 0xFFCD, 5, 7, 3, 0, 1)),
                stack_piece(3, [pack(">BQ", 3, 5), 1])]
        in_b = [binary(2, pack(">HQIIQ", 0xFFCD, 5, 7, 3, 1)),
                stack_piece(3, [1, pack(">BQQ", 3, 0, 5)])]
        for events in [in_a, in_b]:
            top = report("top", log(block(0, *texts, *events), NAMES))
            self.assertEqual([top["unit"], top["interval_ns"]], ["samples", None])
            self.assertEqual([top["rows"][0][key] for key in ["name", "location", "self"]],
                             ["größe", "F.hs:7:3", 1])


class Messages(unittest.TestCase):
    def test_pieces_join_by_time_and_thread(self):
        data = log(block(0, stack_piece(3, [3]), stack_piece(9, [2], thread=2, last=False)),
                   block(1, stack_piece(1, [1], last=False), stack_piece(2, [2], thread=2)), NAMES)
        self.assertEqual(folded(data), {"Main root;Main y": 1, "Main x": 1})
        self.assertEqual(report("summary", data)["stacks"]["skipped_messages"], 1)

    def test_an_id_means_its_latest_definition_or_else_its_first(self):
        self.assertEqual(stacks(stack_piece(1, [note(0)]), stack_string(2, 0, "one"),
                                stack_string(3, 0, "two"), stack_piece(4, [note(0)])),
                         {"one": 1, "two": 1})

    def test_unresolved_frames_are_kept(self):
        self.assertEqual(stacks(stack_piece(1, [1, 0xDEAD, note(7)]), stack_piece(2, [])),
                         {"root;0xdead;<string 7>": 1, "<empty>": 1})

    def test_other_libraries_messages_are_left_alone(self):
        self.assertEqual(stacks(binary(1, b"hello"), binary(2, b"\xff\xca\0"), stack_piece(3, [1]),
                                binary(4, stack_piece(4, [2])[12:] + b"!")), {"root": 1})

    def test_places_in_one_function_are_one_row(self):
        found = rows("top", log(block(0, stack_piece(1, [2, 4]), stack_piece(2, [2])), NAMES))
        self.assertEqual([(r["name"], r["self"], r["total"], r["location"]) for r in found[:1]],
                         [("x", 2, 2, "A.hs:9:1")])

    def test_lanes(self):
        events = [stack_piece(1, [1], thread=4, cap=1), stack_piece(2, [1], thread=5, cap=1),
                  thread_label(3, 4, "a;b")]
        self.assertEqual(stacks(*events, flags=["--per-thread"]),
                         {"thread 4 (a:b);root": 1, "thread 5;root": 1})
        self.assertEqual(stacks(*events, flags=["--per-capability"]), {"capability 1;root": 2})
        self.assertEqual(stacks(*events, flags=["--thread=5"]), {"root": 1})

    def test_cost_centres_come_first_when_a_log_has_both(self):
        events = [sample(1, []), stack_piece(2, [1])]
        self.assertEqual(stacks(*events), {"MAIN.MAIN": 1})
        self.assertEqual(stacks(*events, flags=["--source=stacks"]), {"root": 1})

    def test_a_pre_release_is_named(self):
        data = log(block(0, binary(1, b"\xca\x11" + bytes(9))))
        self.assertIn("pre-release", cli("top", "-", stdin=data, status=1).stderr)


class LargeLogs(unittest.TestCase):
    def test_what_is_set_aside_on_disk_comes_back(self):
        """Megabytes of both, with two capabilities' samples in turns and one table given twice."""
        tables = [ipe(8 * i, f"f{i}_info", f"f{i}", type="T" * 300) for i in range(1, 12001)]
        chains = [[8, *range(16 + i * 37 % 11000 * 8, 96000, 8)[:60]] for i in range(6000)]
        data = log(
            *[block(cap, *[stack_piece(i + 1, chains[i], thread=cap + 1)
                           for i in range(cap, 6000, 2)]) for cap in range(2)],
            *[block(GLOBAL, *tables[i:i + 3000]) for i in range(0, 12000, 3000)],
            block(GLOBAL, ipe(8, "r_info", "root")))
        self.assertEqual(
            folded(data),
            {";".join(["Main root", *(f"Main f{id // 8}" for id in chain[1:])]): 1
             for chain in chains})
