"""Past a limit comes a quick refusal, and no number in a small file makes a large allocation."""
import json
import resource
import subprocess
import zlib
from collections import Counter

from logs import (GLOBAL, HP_HEADER, block, census, collection, cost_centre, fixed, header,
                  heap_begin, log, marker, run, sample, stack_piece, stack_string, stop,
                  thread_label)
from product import CLI, IS_SANITIZED, ScratchCase

MAX_SECONDS = 20
MAX_BYTES = 300 << 20
LARGEST = 2**32 - 2


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
    # The sanitizer reserves terabytes for itself.
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))


class Limits(ScratchCase):
    def capped(self, *arguments, status):
        result = subprocess.run([CLI, *arguments], capture_output=True, text=True, preexec_fn=cap)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_packed_data_that_grows_without_end(self):
        for start, filler in [(log(block(0, marker(1, "m")))[:-2], b"\0"),
                              ((HP_HEADER + "BEGIN_SAMPLE 0\n").encode(), b"\n")]:
            packer = zlib.compressobj(wbits=31)
            first = packer.compress(start) + packer.flush()
            packer = zlib.compressobj(wbits=31)
            more = packer.compress(filler * (32 << 20)) + packer.flush()
            result = self.capped("summary", self.write("bomb", first + more * 300), status=1)
            self.assertIn("more than 500 times", result.stderr)

    def test_a_small_file_that_names_a_huge_window(self):
        packed = subprocess.run(["zstd", "--long=31"], input=log(block(0, marker(1, "m"))),
                                capture_output=True, check=True).stdout
        result = self.capped("events", self.write("small.zst", packed), status=0)
        self.assertIn("USER_MARKER", result.stdout)

    def test_a_file_beyond_the_size_limit(self):
        path = self.write("huge", header())
        with open(path, "r+b") as file:
            file.truncate(101 * 2**30)
        self.assertIn("100 GiB", self.capped("summary", path, status=1).stderr)

    def test_nesting_needs_no_limit(self):
        deep = '{\n"program": "a", "cost_centres": [], "profile": ' + '{"children": [' * 10**6
        self.assertIn("cut off", self.capped("top", self.write("a.prof", deep), status=0).stderr)

    def test_a_line_without_end(self):
        sound = HP_HEADER + "BEGIN_SAMPLE 1\nkept\t77\nEND_SAMPLE 1\nBEGIN_SAMPLE 2\n"
        path = self.write("long.hp", sound + "x" * (40 << 20))
        summary = json.loads(self.capped("summary", "--json", path, status=0).stdout)
        self.assertEqual((summary["heap"]["censuses"], summary["heap"]["peak_bytes"]), (1, 77))
        self.assertGreaterEqual(sum(each["bytes_lost"] for each in summary["problems"]), 16 << 20)

    def test_a_band_for_each_of_many_buckets(self):
        """A value for every band at every census would take 2 GB, and their rows far more."""
        def profile(count):
            return self.write("wide.hp", HP_HEADER + "".join(
                f"BEGIN_SAMPLE {i}\nb{i}\t1\nEND_SAMPLE {i}\n" for i in range(1, count + 1)))

        page = self.capped("export", "html", "--bands=0", "-o", "-", profile(16000), status=0)
        self.assertIn("Bands: 101 of 16,000 are shown", page.stdout)
        series = self.capped("export", "csv", "--table=series", "--bands=0", profile(500), status=0)
        sizes = [row.split(",")[3] for row in series.stdout.splitlines()[1:]]
        self.assertEqual(Counter(sizes), {"1": 500, "0": 500 * 499})

    def test_the_largest_ids_and_counts(self):
        path = self.write("ids", log(
            block(GLOBAL, fixed(45, 0, "H", 0xFFFE), heap_begin(1),
                  fixed(168, 0, "Q", 1), cost_centre(LARGEST, "f"), sample(5, [LARGEST], LARGEST),
                  census(2**62, {(LARGEST,): 2**63})),
            block(4095, run(1, LARGEST), thread_label(2, LARGEST, "t"), stop(3, LARGEST),
                  collection(4, 5, 0xFFFF), stack_string(6, 2**64 - 1, "s"),
                  stack_piece(7, [2**64 - 1], LARGEST, LARGEST), closed=2**63)))
        for command, expected in [("summary", "Samples"), ("top", "Main.hs:1:1"),
                                  ("runtime", str(LARGEST)), ("events", f"thread={LARGEST}"),
                                  ("export html", "Main.f"), ("export trace", '"t'),
                                  ("export speedscope", '"Main.f"')]:
            self.assertIn(expected, self.capped(*command.split(), "-o", "-", path, status=0).stdout)
