"""Bad input gives all that can be trusted, or a message that names the cause."""
import gzip
import shutil
import subprocess
import unittest

from logs import (GLOBAL, HP_HEADER, block, census, collection, fixed, gauge, header, log, marker,
                  message, sample)
from product import FIXTURES, ScratchCase, cli, report, rows

REAL = (FIXTURES / "crawler-n2.eventlog").read_bytes()


def losses(summary):
    return [(problem["offset"], problem["bytes_lost"]) for problem in summary["problems"]]


def texts(data):
    return [event["text"] for event in report("events", data)]


class Refusals(ScratchCase):
    def test_each_cause_is_named(self):
        causes = {
            "empty": b"",
            "header but no events: the program was killed": header(),
            "header but no events. Record": log(),
            "cut off inside its header": REAL[:700],
            "inside its header": b"hdr",
            "not a GHC eventlog": b"\x89PNG\r\n\x1a\n" + bytes(100),
            "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:ab\n",
            "line endings": REAL.replace(b"\n", b"\r\n"),
            "line endings were": REAL.replace(b"\n", b"\r"),
            "as text": REAL.decode(errors="replace").encode(),
            "PowerShell": REAL.decode("latin-1").encode("utf-16"),
            "header is damaged": REAL[:300] + bytes(50) + REAL[350:],
            "other output comes before": b"hello\n" + REAL,
            "Unpack it first": b"\xfd7zXZ\0" + bytes(50),
            "older than 6.12.1": log(changes={0: 10, 18: None}),
            "compressed data is cut off": gzip.compress(REAL)[:30],
        }
        for cause, data in causes.items():
            with self.subTest(cause):
                result = cli("summary", self.write("input", data), status=1)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_a_missing_file_and_a_folder(self):
        self.assertIn("No such file", cli("summary", self.folder / "no", status=1).stderr)
        self.assertIn("directory", cli("summary", self.folder, status=1).stderr)


class Recovery(unittest.TestCase):
    def test_a_cut_keeps_whole_events_and_says_where(self):
        data = log(block(0, marker(1, "a"), marker(2, "b")))[:-5]
        summary = report("summary", data)
        self.assertEqual([summary["events"], summary["complete"]], [1, False])
        self.assertEqual(losses(summary), [(len(data) - 10, 10)])
        self.assertIn("ends early", cli("summary", "-", stdin=data).stderr)
        self.assertEqual(cli("summary", "--strict", "-", stdin=data, status=1).stdout, "")

    def test_an_unfinished_census_is_dropped_with_its_buckets(self):
        data = header() + block(GLOBAL, census(1, {"a": 5}), census(2, {"b": 1}, ended=False))
        self.assertEqual([row["name"] for row in rows("heap", data)], ["a"])
        self.assertIn("census was dropped", report("summary", data)["problems"][0]["message"])

    def test_old_censuses_end_at_the_next_or_at_the_end_of_the_log(self):
        data = log(block(GLOBAL, census(1, {"a": 5}, False), census(2, {"a": 7}, False)),
                   changes={165: None})
        self.assertEqual(report("heap", data)["censuses"], 2)
        self.assertEqual(report("heap", data[:-2])["censuses"], 1)

    def test_a_tear_drops_its_census_but_not_the_samples_around_it(self):
        torn = census(2, {"a": 6, "b": 6})
        samples = [sample(time, []) for time in range(2, 7)]
        data = log(block(GLOBAL, census(1, {"a": 5}), torn[:25] + samples[0] + torn[25:],
                         *samples[1:], census(8, {"a": 7})))
        summary = report("summary", data)
        self.assertEqual([summary["heap"]["censuses"], summary["heap"]["peak_bytes"]], [2, 7])
        self.assertGreaterEqual(summary["time"]["samples"], 4)

    def test_damage_in_a_capabilitys_block_costs_the_rest_of_it(self):
        first = block(0, message(1, "a"), b"\x07\x07junk", message(2, "lost"))
        data = log(first, block(0, message(3, "b")))
        self.assertEqual(texts(data), ["a", "b"])
        self.assertEqual(losses(report("summary", data)), [(len(header()) + 37, 6 + 16)])

    def test_zeroed_bytes_are_no_events(self):
        data = log(block(0, message(1, "a"), bytes(140))) + bytes(1000)
        self.assertEqual(texts(data), ["a"])
        self.assertEqual([lost for _, lost in losses(report("summary", data))], [140, 1000])

    def test_a_wild_time_is_no_duration(self):
        data = log(block(0, message(5, "a"), message(2**60, "b"), closed=10))
        self.assertEqual(report("summary", data)["duration_ns"], 5)

    def test_a_time_of_centuries_is_damage_whatever_its_block_says(self):
        latest = 2**64 - 1
        for opened, closed in [(0, latest), (0, 0), (latest - 1, latest)]:
            data = log(block(0, message(5, "a"), message(latest, "b"), opened=opened,
                             closed=closed))
            summary = report("summary", data)
            self.assertEqual([summary["duration_ns"], len(summary["problems"])], [5, 1])
        profile = HP_HEADER + "".join(f"BEGIN_SAMPLE {time}\na\t1\nEND_SAMPLE {time}\n"
                                      for time in (1, 2, 18 * 10**9))
        summary = report("summary", profile.encode())
        self.assertEqual(summary["duration_ns"], 2 * 10**9)
        self.assertIn("Line 11 is garbled", summary["problems"][0]["message"])

    def test_a_figure_that_runs_into_damage_is_not_believed(self):
        overwritten = gauge(51, 4, 77)[:-6] + b"\xee" * 30
        data = log(block(0, collection(1, 2), gauge(51, 3, 100), overwritten))
        self.assertEqual(report("summary", data)["gc"]["max_live_bytes"], 100)

    def test_a_collection_does_not_pair_up_across_damage(self):
        data = log(block(0, collection(10, 20)[:-10], marker(22, ""), b"\x07\x07"),
                   block(0, fixed(10, 9000)))
        self.assertLess(report("summary", data)["gc"]["max_pause_ns"], 20)

    def test_the_next_block_is_found_after_a_gap(self):
        data = log(block(0, message(1, "a")), b"\x00\x12garbage" * 9, block(1, message(2, "b")))
        self.assertEqual(texts(data), ["a", "b"])
        self.assertEqual([lost for _, lost in losses(report("summary", data))], [81])

    def test_the_next_block_is_found_when_bytes_are_missing(self):
        cut = block(0, message(1, "a"), message(2, "x" * 40))[:-25]
        data = log(cut, block(1, *[message(time, "b") for time in range(3, 9)]))
        self.assertEqual(texts(data), ["a"] + ["b"] * 6)

    def test_a_log_appended_to_a_cut_one(self):
        data = log(block(0, message(1, "a"), message(2, "x" * 40)))[:-25]
        data += log(block(0, message(3, "b")))
        self.assertEqual(texts(data), ["a", "b"])
        self.assertEqual([report("summary", data)[key] for key in ("problems", "gaps")], [[], 1])


class Packing(ScratchCase):
    def check(self, packed):
        whole = report("summary", REAL)
        path = self.write("no-telling-name", packed)
        self.assertEqual(report("summary", path), whole)
        self.assertEqual(report("events", path), report("events", FIXTURES / "crawler-n2.eventlog"))

        cut = report("summary", packed[:len(packed) * 9 // 10])
        self.assertTrue(0 < cut["events"] < whole["events"])
        self.assertIn("compressed data is cut off", cut["problems"][-1]["message"])

    def test_gzip_in_several_members(self):
        self.check(gzip.compress(REAL[:9999]) + gzip.compress(REAL[9999:]))

    def test_a_wrong_checksum_is_reported(self):
        packed = gzip.compress(REAL)
        summary = report("summary", packed[:-8] + bytes(4) + packed[-4:])
        self.assertIn("corrupt", summary["problems"][-1]["message"])

    @unittest.skipUnless(shutil.which("zstd"), "needs zstd")
    def test_zstd_in_several_frames(self):
        self.check(b"".join(subprocess.run(["zstd"], input=part, capture_output=True).stdout
                            for part in [REAL[:9999], REAL[9999:]]))
