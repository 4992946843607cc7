"""Reading .hp files."""
import unittest

from ghc_reports import check_hp
from product import FIXTURES, cli, report, rows

HEAD = 'JOB "app +RTS -hy"\nDATE "Mon"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'


def hp(*bodies):
    """A census each second, between the empty ones that GHC writes."""
    return (HEAD + "".join(f"BEGIN_SAMPLE {i}.00\n{body}END_SAMPLE {i}.00\n"
                           for i, body in enumerate(["", *bodies, ""]))).encode()


def peaks(source):
    return {row["name"]: row["peak_bytes"] for row in rows("heap", source)}


class HpFiles(unittest.TestCase):
    def test_real_files(self):
        for path in FIXTURES.glob("*.hp"):
            with self.subTest(path.name):
                check_hp(self, path, path)

    def test_labels_hold_anything_and_repeated_ones_add_up(self):
        self.assertEqual(peaks(hp("Map Int 2\t16\n*\t8\n*\t24\n42\t1\n")),
                         {"Map Int 2": 16, "*": 32, "42": 1})

    def test_decimal_commas_and_windows_line_ends(self):
        source = hp("a\t8\n", "a\t16\n").replace(b".00", b",25").replace(b"\n", b"\r\n")
        summary = report("summary", source)
        self.assertEqual([summary["format"], summary["complete"], summary["heap"]["breakdown"],
                          summary["heap"]["peak_time_ns"]], ["hp", True, "-hy", 2_250_000_000])

    def test_a_garbled_line_costs_its_census_and_is_named(self):
        source = hp("a\t8\n", "a\t90\nb\t1x\n", "a\t16\n")
        self.assertEqual(peaks(source), {"a": 16})
        self.assertIn("Line 12", report("summary", source)["problems"][0]["message"])

    def test_no_cut_gives_part_of_a_census(self):
        source = hp("a\t800\nb\t100\n", "a\t1600\nb\t200\n")
        for length in range(source.index(b"BEGIN_SAMPLE 2"), source.index(b"END_SAMPLE 3")):
            summary = report("summary", source[:length])
            self.assertFalse(summary["complete"])
            self.assertIn(summary["heap"]["peak_bytes"], [900, 1800])
        self.assertIn("first sample", cli("heap", "-", stdin=HEAD.encode(), status=1).stderr)
