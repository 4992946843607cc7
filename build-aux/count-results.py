"""Prints how many test cases passed, failed and were skipped, from meson's JUnit report."""
import sys
from xml.etree import ElementTree


def main(path: str) -> None:
    outcomes = [{child.tag for child in case} for case in ElementTree.parse(path).iter("testcase")]
    failed = sum(bool(outcome & {"failure", "error"}) for outcome in outcomes)
    skipped = sum("skipped" in outcome for outcome in outcomes)
    print(len(outcomes) - failed - skipped, failed, skipped)


if __name__ == "__main__":
    main(sys.argv[1])
