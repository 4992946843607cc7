"""Holds the product to GHC's own reports of the same run. Shared by fixtures and samples."""
import json
import re
import sys
from collections import Counter

from product import folded, report, rows


def number(pattern, text):
    match = re.search(pattern, text)
    return int(match[1].replace(",", "")) if match else None


def check_stats(case, log, stats):
    """Against +RTS -s. Sizes and counts are exact, and times agree to the printed digits."""
    text = stats.read_text()
    summary = report("summary", log)
    runtime = report("runtime", log, "--limit=0")
    gc = summary["gc"]
    case.assertEqual(runtime["gc"], gc)
    case.assertEqual(gc["allocated_bytes"], number(r"([\d,]+) bytes allocated in", text))
    case.assertEqual(gc["copied_bytes"], number(r"([\d,]+) bytes copied", text))
    case.assertEqual(gc["max_live_bytes"], number(r"([\d,]+) bytes maximum residency", text))
    case.assertEqual(gc["live_samples"], number(r"\((\d+) sample", text))
    case.assertEqual(gc["max_slop_bytes"], number(r"([\d,]+) bytes maximum slop", text))
    case.assertLessEqual(gc["max_heap_bytes"] >> 20, number(r"(\d+) MiB total memory", text))

    lines = re.findall(r"Gen +(\d+) +(\d+) colls, +(\d+) par +\S+ +(\S+)s +(\S+)s +(\S+)s", text)
    case.assertEqual(gc["collections"], sum(int(line[1]) for line in lines))
    case.assertEqual(gc["major_collections"], int(lines[-1][1]))
    for line, row in zip(lines, gc["generations"], strict=True):
        case.assertEqual([row["collections"], row["parallel_collections"]],
                         [int(line[1]), int(line[2])])
        case.assertAlmostEqual(row["elapsed_ns"] / 1e9, float(line[3]), delta=0.00101)
        case.assertAlmostEqual(row["mean_pause_ns"] / 1e9, float(line[4]), delta=0.000101)
        case.assertAlmostEqual(row["max_pause_ns"] / 1e9, float(line[5]), delta=0.000101)
        pauses = [pause["duration_ns"] for pause in runtime["pauses"]
                  if pause["generation"] == row["generation"]]
        case.assertEqual([len(pauses), sum(pauses), next(iter(pauses), 0)],
                         [row["collections"], row["elapsed_ns"], row["max_pause_ns"]])
    if syncs := re.search(r"syncs, +(\S+)s +\S+ +(\S+)s", text):
        case.assertAlmostEqual(runtime["nonmoving"]["sync_ns"] / 1e9, float(syncs[1]),
                               delta=0.00101)
        case.assertAlmostEqual(runtime["nonmoving"]["max_sync_ns"] / 1e9, float(syncs[2]),
                               delta=0.000101)

    if balance := re.search(r"work balance: ([\d.]+)%", text):
        case.assertAlmostEqual(gc["work_balance"] * 100, float(balance[1]), delta=0.011)
    if sparks := re.search(r"SPARKS: [1-9].*", text):
        keys = ["total", "converted", "overflowed", "dud", "gcd", "fizzled"]
        case.assertEqual([runtime["sparks"][key] for key in keys],
                         [int(count) for count in re.findall(r"\d+", sparks[0])])


def read_hp(path):
    """Each census as a Counter, without the empty ones that GHC puts at both ends."""
    censuses = []
    for line in path.read_text(errors="replace").splitlines():
        if line.startswith("BEGIN_SAMPLE"):
            censuses.append(Counter())
        elif "\t" in line:
            label, size = line.rsplit("\t", 1)
            censuses[-1][label] += int(size)
    return [census for census in censuses if census]


def sizes_by_census(source):
    """The sizes in each census, sorted: -hc labels differ between a log and its .hp file."""
    censuses = {}
    for row in report("heap", source, "--series", "--bands=0", "--raw-names")["series"]:
        censuses.setdefault(row["census"], []).append(row["bytes"])
    return [sorted(filter(None, sizes)) for sizes in censuses.values()]


def sizes_in_hp(path):
    return [sorted((+census).values()) for census in read_hp(path)]


def check_hp(case, log, hp):
    """Against the .hp file: every census, and each bucket at the peak and at its own peak."""
    case.assertEqual(sizes_by_census(log), sizes_in_hp(hp))
    censuses = read_hp(hp)
    peak = max(censuses, key=Counter.total)
    labels = set().union(*censuses)
    heap = report("heap", log, "--limit", 0, "--raw-names")
    case.assertEqual([heap["censuses"], heap["peak_bytes"]], [len(censuses), peak.total()])
    case.assertEqual(sorted((row["peak_bytes"], row["at_peak_bytes"]) for row in heap["rows"]),
                     sorted((max(c[label] for c in censuses), peak[label]) for label in labels))
    if heap["breakdown"] != "-hc":
        case.assertEqual({row["label"] for row in heap["rows"]}, labels)


def read_json_prof(path):
    """Ticks by stack, each a tuple of (module, label, location) without MAIN, root first."""
    sys.setrecursionlimit(10000)
    data = json.loads(path.read_text())
    names = {c["id"]: (c["module"], c["label"], c["src_loc"]) for c in data["cost_centres"]}
    ticks = Counter()
    pending = [((), data["profile"])]
    while pending:
        stack, node = pending.pop()
        ticks[stack] += node["ticks"]
        pending += [(stack + (names[child["id"]],), child) for child in node["children"]]
    return +ticks


def check_json_prof(case, log, prof):
    """Against -pj, node by node. A stack of 255 frames or more is cut in the log."""
    whole = Counter()
    cut = Counter()
    for stack, ticks in read_json_prof(prof).items():
        names = [f"{module}.{label}" for module, label, _ in stack]
        whole[";".join(["MAIN.MAIN", *names])] += ticks
        cut[";".join(["MAIN.MAIN", *["<truncated>"] * (len(names) >= 255), *names[-255:]])] += ticks
    case.assertEqual(folded(prof, "--builtins=all"), whole)
    case.assertEqual(folded(log, "--builtins=all"), cut)


def check_flat_table(case, prof):
    """A text report's tree gives the percentages of its own first table."""
    table = re.search(r"^COST CENTRE.*\n\n((?:.+\n)*)", prof.read_text(), re.MULTILINE)
    for column, weight in enumerate(["time", "alloc"]):
        found = rows("top", prof, "--builtins=all", "--weight", weight)
        listed = Counter()
        for line in table[1].splitlines():
            names, *percentages = re.split(r" +(?=\d+[.,]\d\b)", line)
            listed[names] += float(percentages[column].split()[0].replace(",", "."))
        for line, printed in listed.items():
            label, module = line.split()[:2]
            share = sum(row["self_share"] for row in found
                        if (row["name"], row["module"]) == (label, module)
                        and (row["location"] or "") in line)
            # Without locations, cost centres of one name are one row of ours, and can add up.
            most = printed + (0.15 if found[0]["location"] else 1.5)
            case.assertTrue(printed - 0.15 <= share * 100 <= most, (weight, line, share))
