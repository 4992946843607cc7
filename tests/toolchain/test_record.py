"""Records real programs. Known.hs measures its own shares of CPU time."""
import collections
import json
import os
import re
import shutil
import signal
import subprocess
import time

from ghc import GHC, build, needs_ghc, version
from product import CLI, ScratchCase, folded, report, rows

PLAIN = ("Known", "-eventlog", "-rtsopts")
THREADED = ("Known", "-eventlog", "-threaded")


@needs_ghc
class RecordCase(ScratchCase):
    def setUp(self):
        super().setUp()
        self.log = self.folder / "run.eventlog"

    def start(self, *command, flags=(), **options):
        return subprocess.Popen([CLI, "record", "-o", self.log, *flags, "--", *command], text=True,
                                cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE, **options)

    def record(self, *command, flags=(), status=0, stdin=""):
        with self.start(*command, flags=flags) as process:
            output, self.words = process.communicate(stdin)
        self.assertEqual(process.returncode, status, self.words)
        return output

    def count_samples(self):
        result = subprocess.run([CLI, "summary", "--json", self.log], capture_output=True)
        return json.loads(result.stdout)["recording"]["samples"] if result.returncode == 0 else 0

    def wait_for_samples(self):
        deadline = time.monotonic() + 30
        while self.count_samples() < 20:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)


class Stacks(RecordCase):
    def assert_shares(self, executable, mode, *flags):
        output = self.record(executable, mode, "2.5", flags=["--rate=1000", *flags])
        truth = {name: int(time) for name, time in map(str.split, output.splitlines())}
        found = collections.Counter()
        for stack, weight in folded(self.log).items():
            found.update(dict.fromkeys(re.findall("|".join(truth), stack)[-1:], weight))
        facts = report("summary", self.log)["recording"]
        self.assertLessEqual(facts["unwalked"] + facts["cut"], 0.005 * facts["samples"])
        for name in truth:
            self.assertAlmostEqual(found[name] / found.total(), truth[name] / sum(truth.values()),
                                   delta=0.06, msg=name)

    def test_haskell(self):
        self.assert_shares(build(*PLAIN), "pure")
        # Only those that the program defines, and never the one that it does not call.
        own = {re.sub(r"\d+$", "", row["name"]) for row in rows("top", self.log)
               if row["module"] == "Main" and not row["name"].startswith("<private")}
        self.assertLessEqual({"tally", "crunch"}, own)
        self.assertFalse(own & {"descend", "powers", "calling", "releasing"})

    def test_foreign_calls_by_the_timer(self):
        self.assert_shares(build(*THREADED), "foreign", "--no-perf")
        stacks = " ".join(folded(self.log))
        self.assertRegex(stacks, r"calling\d?;grind")
        self.assertRegex(stacks, r"releasing\d?;grind")

    def test_a_dynamic_program(self):
        self.record(build("Known", "-dynamic"), "pure", "0.5", flags=["--rate=1000"])
        self.assertIn("containers", {row["package"] for row in rows("top", self.log)})

    def test_samples_fall_within_the_runs_of_their_threads(self):
        self.record(build(*THREADED), "threads", "+RTS", "-N2", flags=["--rate=1000"])
        running, hits = {}, []
        for event in report("events", self.log, "--kind=*_THREAD", "--kind=RECORDED_SAMPLE"):
            if event["name"] in ["RUN_THREAD", "STOP_THREAD"]:
                running[event["capability"]] = event["name"] == "RUN_THREAD" and event["thread"]
            elif event["name"] == "RECORDED_SAMPLE" and event["doing"] == 0:
                hits.append((event["cap"], running.get(event["cap"]) == event["thread"]))
        self.assertEqual({cap for cap, _ in hits}, {0, 1})
        self.assertGreater(sum(hit for _, hit in hits), 0.95 * len(hits))

    def test_a_deep_stack_is_cut_and_counted(self):
        self.record(build(*PLAIN), "deep")
        self.assertGreater(report("summary", self.log)["recording"]["cut"], 0)
        self.assertIn("<cut>;Main descend", folded(self.log))

    def test_a_stripped_program_has_no_invented_names(self):
        executable = shutil.copy(build(*PLAIN), self.folder)
        subprocess.run(["strip", executable], check=True)
        self.record(executable, "pure", "0.5")
        self.assertIn("executable-stripping: False", self.words)
        self.assertEqual([row["name"] for row in rows("top", self.log)
                          if row["module"] == "Main"], [])


class TheFile(RecordCase):
    def test_it_stands_alone(self):
        executable = shutil.copy(build(*PLAIN), self.folder)
        self.record(executable, "pure", "1",
                    flags=["--heap", "type" if version() < (9, 2) else "info"])
        os.remove(executable)
        self.assertEqual(os.listdir(self.folder), [self.log.name])
        summary = report("summary", self.log)
        self.assertTrue(summary["complete"])
        self.assertEqual((summary["command_line"], summary["nameless"]),
                         (f"{executable} pure 1", None))
        self.assertGreater(summary["gc"]["collections"], 0)
        self.assertGreater(summary["heap"]["censuses"], 0)
        self.assertIn("tally", {row["name"] for row in rows("top", self.log)})
        if shutil.which("ghc-events") and version() < (9, 2):
            shown = subprocess.run(["ghc-events", "show", self.log], capture_output=True, text=True)
            self.assertEqual((shown.returncode, shown.stderr), (0, ""))
            self.assertEqual(shown.stdout.count("Thunkscope sample\n"), self.count_samples())

    def test_a_slice_has_the_stacks_of_its_range(self):
        self.record(build(*PLAIN), "pure", "0.6")
        part = self.folder / "part.eventlog"
        subprocess.run([CLI, "slice", "--from=0.2", "--to=0.4", self.log, "-o", part], check=True)
        self.assertEqual(folded(part), folded(self.log, "--from=0.2", "--to=0.4"))

    def test_the_log_that_the_user_asks_for_is_written_and_taken_too(self):
        self.record(build(*PLAIN), "pure", "0.3", "+RTS", "-l")
        self.assertEqual(report("summary", self.log)["gc"]["allocated_bytes"],
                         report("summary", self.folder / "known.eventlog")["gc"]["allocated_bytes"])

    def test_a_profiled_build_gives_cost_centres(self):
        if version() >= (9, 2):
            self.skipTest("conda-forge's compilers have no profiling libraries")
        self.record(build("Known", "-prof", "-fprof-auto", "-eventlog"), "pure", "0.5")
        self.assertGreater(rows("top", self.log, "--weight=alloc")[0]["self"], 0)
        self.assertIn("churn.go", {row["name"] for row in rows("top", self.log)})

    def test_a_fork_does_not_harm_it(self):
        self.record(build(*PLAIN), "fork")
        self.assertTrue(report("summary", self.log)["complete"])


class TheProgram(RecordCase):
    def test_arguments_environment_input_and_status(self):
        arguments = ["a b", "", "--", "-o", "+RTS"]
        for level in ["all", "ignore", "none"]:
            executable = build(*PLAIN) if level == "all" else build("Known", f"-rtsopts={level}")
            alone = subprocess.run([executable, *arguments], input="text", text=True,
                                   capture_output=True)
            self.assertEqual(self.record(executable, *arguments, stdin="text", status=7),
                             alone.stdout)

    def test_no_system_call_is_interrupted(self):
        for flags in [[], ["--no-perf"]]:
            self.assertEqual(self.record(build(*THREADED), "poll", flags=["--rate=2000", *flags]),
                             "0\n")

    def test_an_interrupt_keeps_the_recording(self):
        for send in [os.killpg, os.kill]:
            self.log.unlink(missing_ok=True)
            with self.start(build(*PLAIN), "ready", "60", start_new_session=True) as process:
                self.wait_for_samples()
                send(process.pid, signal.SIGINT)
                self.assertEqual(process.wait(), -signal.SIGINT)
            self.assertTrue(report("summary", self.log)["complete"])

    def test_it_outlives_the_recorder(self):
        with self.start(build(*PLAIN), "ready", "1.5") as process:
            self.wait_for_samples()
            process.kill()
            self.assertIn("crunch", process.stdout.read())
        self.assertGreaterEqual(self.count_samples(), 20)

    def test_the_recording_of_a_killed_one_says_what_it_lacks(self):
        with self.start(build(*PLAIN), "ready", "60") as process:
            self.wait_for_samples()
            os.kill(int(process.stdout.readline()), signal.SIGKILL)
            self.assertEqual(process.wait(), -signal.SIGKILL)
        self.assertIn("last events", report("summary", self.log)["problems"][0]["message"])

    def test_it_goes_on_after_the_duration(self):
        self.assertIn("crunch", self.record(build(*PLAIN), "pure", "1", flags=["--duration=0.3"]))
        self.assertLess(report("summary", self.log)["duration_ns"], 0.9e9)

    def test_attaching(self):
        with subprocess.Popen([build(*THREADED), "ready", "60"], stdout=subprocess.PIPE) as process:
            result = subprocess.run([CLI, "record", "--pid", process.stdout.readline().strip(),
                                     "--duration=1", "-o", self.log], capture_output=True)
            is_alive = process.poll() is None
            process.kill()
        if b"ptrace_scope" in result.stderr:
            self.skipTest("the kernel forbids attaching")
        self.assertEqual((result.returncode, is_alive), (0, True))
        self.assertIn("tally", {row["name"] for row in rows("top", self.log)})


class Launchers(RecordCase):
    def test_scripts(self):
        for script in ['exec "$0" pure 0.3', 'sleep 0.1; "$0" pure 0.3; true']:
            self.record("sh", "-c", script, build(*PLAIN))
            summary = report("summary", self.log)
            self.assertEqual((summary["program"], summary["complete"]), ("known", True))

    def test_cabal(self):
        if not shutil.which("cabal") or version() >= (9, 2):
            self.skipTest("needs a cabal that knows this GHC")
        self.write("app.cabal", "cabal-version: 2.4\nname: app\nversion: 1\nexecutable app\n"
                   " main-is: Main.hs\n build-depends: base\n default-language: Haskell2010\n")
        self.write("Main.hs", "main = print (length (show (product [1 .. 30000])))\n")
        self.record("cabal", f"--config-file={self.write('config', 'offline: True')}", "run",
                    "-v0", "-w", GHC, "app")
        self.assertEqual(report("summary", self.log)["program"], "app")

    def test_a_dry_run_runs_nothing(self):
        plan = json.loads(self.record(build(*THREADED), "pure", "60",
                                      flags=["--dry-run", "--json", "--heap=type"]))
        self.assertEqual(plan["ghc_version"], ".".join(map(str, version())))
        self.assertIn("-rtsopts", plan["cabal_project"])
        self.assertFalse(self.log.exists())
