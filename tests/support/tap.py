"""Runs one file of unittest cases and reports in TAP, which is what meson reads."""
import importlib
import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    def startTest(self, test):
        super().startTest(test)
        self.seen = [len(self.errors), len(self.failures), len(self.skipped)]

    def stopTest(self, test):
        faults = self.errors[self.seen[0]:] + self.failures[self.seen[1]:]
        skips = "".join(f" # SKIP {why}" for _, why in self.skipped[self.seen[2]:])
        print(f"{'not ok' if faults else 'ok'} {self.testsRun} {test.id()}{skips}", flush=True)
        for case, trace in faults:
            print(f"{case}\n{trace}", file=sys.stderr)


def main(path, *patterns):
    sys.path.insert(0, str(Path(path).parent))
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{pattern}*" for pattern in patterns] or None
    result = TapResult()
    loader.loadTestsFromModule(importlib.import_module(Path(path).stem)).run(result)
    print(f"1..{result.testsRun}")
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
