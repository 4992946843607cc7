"""Each format of export, read back."""
import csv
import io
import json
import resource
import signal
import subprocess
import time
from collections import Counter, defaultdict
from xml.etree import ElementTree

from logs import (GLOBAL, MILLISECOND, SECOND, block, census, collection, gauge, heap_begin, ipe,
                  log, marker, message, run, stack_piece, stop, thread_label, time_profile,
                  variable)
from product import CLI, FIXTURES, ScratchCase, cli, folded, report

CRAWLER = FIXTURES / "crawler-n2.eventlog"
HOSTILE = ["</script>", "<b>&", "=1+1", "\x1b[31m", 'a,"b"\nc', "\uffff"]
HEAP = log(block(GLOBAL, heap_begin(7), census(SECOND, {"a": 10, "10": 30, "9": 5}),
                 census(2 * SECOND, {"a": 50, "10": 31})),
           block(0, marker(1, "load"), marker(2, "load more"), message(3, "note"),
                 marker(4, "save"), gauge(50, SECOND, 4096), gauge(51, SECOND, 100)))


def export(format, source, *flags):
    is_piped = isinstance(source, bytes)
    return cli("export", format, "-o", "-", *flags, "-" if is_piped else source,
               stdin=source if is_piped else None).stdout


def stacks_of(document, profile):
    names = [frame["name"] for frame in document["shared"]["frames"]]
    return [";".join(names[index] for index in sample) for sample in profile["samples"]]


class Speedscope(ScratchCase):
    def test_one_profile_for_each_capability_beside_the_input(self):
        path = self.write("a.eventlog", time_profile(
            ["main;f", "IDLE", "main;f;Lib.g", "main", "GC", ""], caps=2))
        cli("export", "speedscope", path)
        document = json.loads((self.folder / "a.eventlog.json").read_text())
        first, second = document["profiles"]
        self.assertEqual(stacks_of(document, first),
                         ["Main.main;Main.f", "Main.main;Main.f;Lib.g", "GC"])
        self.assertEqual(stacks_of(document, second), ["Main.main", "MAIN"])
        self.assertEqual([second[key] for key in ["name", "unit", "weights", "endValue"]],
                         ["a.eventlog capability 1", "nanoseconds", [MILLISECOND] * 2, 2_000_000])
        self.assertIn({"name": "Lib.g", "file": "Lib.hs", "line": 4, "col": 1},
                      document["shared"]["frames"])
        merged, = json.loads(export("speedscope", path, "--no-aggregation"))["profiles"]
        self.assertEqual(merged["endValue"], 5 * MILLISECOND)

    def test_sampled_stacks_by_thread_and_between_markers(self):
        source = log(block(GLOBAL, ipe(1, "f_info", "f", "F.hs:(3,5)-(4,1)")),
                     block(0, stack_piece(1, [1], 10), marker(2, "go on"), stack_piece(3, [1], 10),
                           stack_piece(4, [1], 9), stack_piece(5, [1], 9), marker(6, "halt"),
                           stack_piece(7, [1], 9)))
        profiles = json.loads(export("speedscope", source, "-s", "go", "--end=halt"))["profiles"]
        self.assertEqual([(p["name"][-9:], p["unit"], p["endValue"]) for p in profiles],
                         [(" thread 9", "none", 2), ("thread 10", "none", 1)])
        profile, = json.loads(export("speedscope", source, "--per-capability"))["profiles"]
        self.assertEqual(profile["weights"], [1] * 5)

    def test_real_profiles_equal_their_folded_stacks(self):
        for name, flags in [("minml-time-json.eventlog", []),
                            ("minml-time-json.prof", ["--weight=alloc"])]:
            document = json.loads(export("speedscope", FIXTURES / name, "--builtins=none", *flags))
            weights = Counter()
            for profile in document["profiles"]:
                for stack, weight in zip(stacks_of(document, profile), profile["weights"],
                                         strict=True):
                    weights["MAIN.MAIN" + f";{stack}" * (stack != "MAIN")] += weight
            scale = 1 if flags else MILLISECOND
            self.assertEqual({stack: weight // scale for stack, weight in weights.items()},
                             folded(FIXTURES / name, "--builtins=none", *flags))


class LikeEventlog2html(ScratchCase):
    def data(self, *flags):
        return json.loads(export("html", HEAP, "-j", *flags))

    def test_its_json_under_its_file_name(self):
        cli("export", "html", "--json", "--bands", 2, "-p", "--no-include-js",
            self.write("a.eventlog", HEAP), self.write("b.eventlog", HEAP))
        data = json.loads((self.folder / "b.eventlog.chart.json").read_text())
        self.assertEqual([tuple(point[key] for key in "xykc") for point in data["samples"]],
                         [(1, 30, 2, "10"), (2, 31, 2, "10"), (1, 10, 1, "a"), (2, 50, 1, "a"),
                          (1, 5, 0, "OTHER"), (2, 0, 0, "OTHER")])
        self.assertEqual(data["heap"], [{"x": 1, "y": 4096, "k": 2, "c": "Heap Size"},
                                        {"x": 1, "y": 100, "k": 0, "c": "Live Bytes"}])

    def test_orders(self):
        for flags, order in [(["--sort=gradient"], "a 10 9"), (["--sort=stddev"], "a 9 10"),
                             (["--sort=number", "--reverse"], "a 10 9")]:
            self.assertEqual([point["c"] for point in self.data(*flags)["samples"][::2]],
                             [*order.split(), "OTHER"])

    def test_marker_filters(self):
        for flags, texts in [("", "load,load more,save"), ("-i load", "load,load more"),
                             ("-x load", "save"), ("-i more -x load", "load more,save"),
                             ("--include-trace-events -x a", "note"), ("--no-traces", "")]:
            traces = self.data(*flags.split())["traces"]
            self.assertEqual(",".join(trace["desc"] for trace in traces), texts)

    def test_a_page_stays_small_and_says_what_it_left_out(self):
        sizes = {f"b{i}": i + 1 for i in range(30_000)}
        source = log(block(GLOBAL, heap_begin(7), census(1, sizes)),
                     block(GLOBAL, *[census(i + 2, {"a": i}) for i in range(3000)]))
        page = export("html", source, "--bands=0")
        self.assertLess(len(page), 2_000_000)
        for omission in ["Buckets: 1,500 of 30,001", "Censuses: 1,001 of 3,001", "Bands: 101 of"]:
            self.assertIn(omission, page)
        self.assertNotIn("<h3>Buckets", export("html", HEAP, "--limit-detailed=0"))
        self.assertIn('"#1f77b4"', export("html", HEAP, "--colour-scheme=category10"))


class OtherFormats(ScratchCase):
    def test_a_trace_has_no_overlap_on_any_track_and_the_same_totals(self):
        events = json.loads(export("trace", CRAWLER))["traceEvents"]
        tracks, totals = defaultdict(list), Counter()
        for event in events:
            if event["ph"] == "X":
                start, length = round(event["ts"] * 1000), round(event["dur"] * 1000)
                tracks[event["pid"], event["tid"]].append((start, start + length))
                totals[event["name"], event["tid"] * (event["pid"] == 4)] += length
        for slices in tracks.values():
            self.assertTrue(all(a[1] <= b[0] for a, b in zip(slices, slices[1:])))
        runtime = report("runtime", CRAWLER)
        self.assertEqual(totals["Minor collection", 0] + totals["Major collection", 0],
                         runtime["gc"]["elapsed_ns"])
        for span in runtime["spans"]:
            self.assertEqual(totals[span["name"], 0], span["total_ns"])
        for thread in runtime["threads"]:
            self.assertEqual(totals["Running", thread["id"]], thread["running_ns"])
        self.assertEqual({event["ph"] for event in events}, set("XMiC"))

    def test_every_table_as_csv(self):
        def table(name, source, *flags):
            return list(csv.DictReader(io.StringIO(export("csv", source, "--table", name, *flags))))
        self.assertEqual([(row["name"], row["peak_bytes"]) for row in table("heap", HEAP)],
                         [("a", "50"), ("10", "31"), ("9", "5")])
        for name, count in [("series", 6), ("markers", 3), ("memory", 2), ("problems", 0),
                            ("suspects", 0), ("findings", 0), ("events", 16)]:
            self.assertEqual(len(table(name, HEAP)), count, name)
        runtime = report("runtime", CRAWLER, "--limit=0")
        for name in ["pauses", "threads", "capabilities", "spans"]:
            key = next(iter(runtime[name][0]))
            self.assertEqual([row[key] for row in table(name, CRAWLER)],
                             [str(row[key]) for row in runtime[name]])
        self.assertIn({"section": "heap", "field": "peak_bytes", "value": "81"},
                      table("summary", HEAP))
        row, *_ = table("functions", self.write("b", time_profile(["f"] * 3)), "--compare",
                        self.write("a", time_profile(["f"])))
        self.assertEqual([row["before_self"], row["after_self"]], ["1", "3"])
        cli("export", "csv", "--table=ticky", CRAWLER, status=1)
        cli("export", "csv", "--table=nothing", CRAWLER, status=2)

    def test_pictures_by_their_ending(self):
        leaky = FIXTURES / "ledger-leaky-hc.eventlog"
        for format in ["flame", "heap-chart"]:
            for ending, magic in [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]:
                for inputs in [[leaky], ["--compare", leaky, leaky]]:
                    cli("export", format, "--width=800", "-o", self.folder / f"a.{ending}", *inputs)
                    self.assertTrue((self.folder / f"a.{ending}").read_bytes().startswith(magic))
            self.assertEqual((self.folder / "a.PNG").read_bytes()[16:20], (800).to_bytes(4, "big"))
        self.assertIn("Ledger.Report.priceOf", export("flame", leaky))
        cli("export", "flame", "-o", self.folder / "a.jpg", leaky, status=2)


class Safety(ScratchCase):
    def test_names_stay_text_and_the_environment_stays_out(self):
        source = log(block(GLOBAL, heap_begin(7), variable(31, 0, b"\0\0\0\0KEY=secret\0"),
                           census(1, dict.fromkeys(HOSTILE, 8))),
                     block(0, run(1, 1), *[marker(2, name) + thread_label(2, 1, name)
                                           for name in HOSTILE], stop(3, 1), collection(4, 5)))
        profile = time_profile(HOSTILE)
        texts = [export("html", source), export("html", profile), export("heap-chart", source),
                 export("flame", profile), export("csv", source), export("trace", source),
                 export("csv", source, "--table=events"), export("speedscope", profile)]
        for text in texts:
            self.assertNotRegex(text, "\x1b|secret")
        for page in texts[:2]:
            self.assertNotIn("<b>", page)
            self.assertEqual(page.count("</script>"), page.count("<script"))
        for svg in texts[2:4]:
            self.assertIn("</script>", "".join(ElementTree.fromstring(svg).itertext()))
        self.assertEqual({row[0] for row in csv.reader(io.StringIO(texts[4]))},
                         {"name", "</script>", "<b>&", "'=1+1", "\\x1b[31m", 'a,"b"\\nc', "\uffff"})
        self.assertLessEqual(set(HOSTILE), {e["name"] for e in json.loads(texts[5])["traceEvents"]})

    def test_a_full_disk_spares_the_old_file_and_leaves_no_other(self):
        old = self.write("a.json", "old")
        result = subprocess.run(
            [CLI, "export", "trace", "-o", old, CRAWLER], capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)))
        self.assertEqual([result.returncode, old.read_text()], [1, "old"])
        self.assertIn("Could not write", result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [old])

    def test_an_interrupt_leaves_nothing(self):
        source = self.write("a.eventlog", log(*[block(0, collection(i, i) * 20_000)
                                                for i in range(20)]))
        with subprocess.Popen([CLI, "export", "csv", "--table=events", "-o", self.folder / "a.csv",
                               source]) as process:
            while "wchar: 0\n" in open(f"/proc/{process.pid}/io").read():
                time.sleep(0.002)
            process.send_signal(signal.SIGINT)
        self.assertEqual([process.returncode, *self.folder.iterdir()], [-signal.SIGINT, source])

    def test_no_input_is_overwritten(self):
        first, second = self.write("a", HEAP), self.write("b", HEAP)
        cli("export", "html", "--compare", first, second, "-o", first, status=2)
        cli("export", "html", first, second, "-o", self.folder / "c", status=2)
        self.assertEqual(first.read_bytes(), HEAP)
