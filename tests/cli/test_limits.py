"""Past a limit comes a quick refusal, and no number in a small file makes a large allocation."""
import resource
import subprocess
import zlib

from logs import (GLOBAL, block, census, collection, cost_centre, fixed, header, heap_begin, log,
                  marker, run, sample, stack_piece, stack_string, stop, thread_label)
from product import CLI, ScratchCase

MAX_SECONDS = 20
MAX_BYTES = 300 << 20
LARGEST = 2**32 - 2
HP_HEADER = 'JOB "a"\nDATE "b"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
IS_SANITIZED = b"libasan" in open(CLI, "rb").read()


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
        path = self.write("long.hp", HP_HEADER + "BEGIN_SAMPLE 0\n" + "x" * (40 << 20))
        self.assertTrue(self.capped("heap", path, status=1).stderr)

    def test_a_band_for_each_of_many_buckets(self):
        """A value for every band at every census would take 2 GB, and their rows far more."""
        def profile(count):
            return self.write("wide.hp", HP_HEADER + "".join(
                f"BEGIN_SAMPLE {i}\nb{i}\t1\nEND_SAMPLE {i}\n" for i in range(1, count + 1)))

        self.capped("export", "html", "--bands=0", "-o", "/dev/null", profile(16000), status=0)
        self.capped("heap", "--bands=0", "--json", "-o", "/dev/null", profile(700), status=0)

    def test_the_largest_ids_and_counts(self):
        path = self.write("ids", log(
            block(GLOBAL, fixed(45, 0, "H", 0xFFFE), heap_begin(1),
                  fixed(168, 0, "Q", 1), cost_centre(LARGEST, "f"), sample(5, [LARGEST], LARGEST),
                  census(2**62, {(LARGEST,): 2**63})),
            block(4095, run(1, LARGEST), thread_label(2, LARGEST, "t"), stop(3, LARGEST),
                  collection(4, 5, 0xFFFF), stack_string(6, 2**64 - 1, "s"),
                  stack_piece(7, [2**64 - 1], LARGEST, LARGEST), closed=2**63)))
        for command in ["summary", "top", "runtime", "events"]:
            self.assertTrue(self.capped(command, path, status=0).stdout)
        for format in ["html", "trace", "speedscope"]:
            self.assertTrue(self.capped("export", format, "-o", "-", path, status=0).stdout)
