"""Scores the leak detector: leaks.py THUNKSCOPE-CLI FOLDER.

A leak counts if its first suspect matches the "Cause:" in the program's heading, and a healthy
program if it has none. Without a heap profile, the finding of climbing residency counts.
"""
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from recording import CORPUS, ask, build, record

WAYS = {"hT": ["-hT"], "hT-short": ["-hT", "-i0.02"], "plain": []}
BY_LINE = {"hi": ["-hi"], "hi-short": ["-hi", "-i0.02"]}


def blame(cli, log, way):
    if way == "plain":
        kinds = [finding["kind"] for finding in ask(cli, "summary", log)["findings"]]
        return "climbs" if "growing-residency" in kinds else None
    if ask(cli, "summary", log)["heap"] is None:
        return None
    suspects = ask(cli, "heap", log)["suspects"]
    return f"{suspects[0]['name']} {suspects[0]['location']}" if suspects else None


def main(cli, folder):
    has_info_tables = "-finfo-table-map" in subprocess.check_output(["ghc", "--show-options"],
                                                                    text=True)
    flags = ["-finfo-table-map", "-fdistinct-constructor-tables"] * has_info_tables
    ways = {**WAYS, **(BY_LINE if has_info_tables else {})}
    right, tried = Counter(), Counter()
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted([*CORPUS.glob("leaking/*.hs"), *CORPUS.glob("healthy/*.hs")]):
        cause = re.search(r"^-- Cause: (.*)", source.read_text(), re.M)
        for way, rts_flags in ways.items():
            blamed = blame(cli, record(build(source, folder, *flags), way, *rts_flags), way)
            is_right = bool(blamed and (way == "plain" or re.search(cause[1], blamed))) if cause \
                else blamed is None
            tried[source.parent.name, way] += 1
            right[source.parent.name, way] += is_right
            if not is_right:
                print(f"{source.parent.name}/{source.stem}, {way}: {blamed}")
    for key in tried:
        print(*key, f"{right[key]} of {tried[key]}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
