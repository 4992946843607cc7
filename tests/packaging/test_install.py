"""The product works once installed, far from the checkout."""
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

import desktop
from product import FIXTURES

ROOT = FIXTURES.parent.parent
LOG = FIXTURES / "ledger-leaky-hc.eventlog"


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return result.stdout


def publish(origin):
    """A repository of the tree as it is now, which need not be a checkout."""
    shutil.copytree(ROOT, origin, ignore=shutil.ignore_patterns(".git", "_build", "build"))
    for command in [["init"], ["add", "."], ["commit", "-m", "Test"]]:
        run("git", "-C", origin, "-c", "user.name=Test", "-c", "user.email=", *command)
    return origin


def install(source, prefix):
    """Nothing but the installed files is left to depend on."""
    run("meson", "setup", source / "build", source, f"--prefix={prefix}", "--buildtype=plain",
        "-Dtests=false")
    run("meson", "install", "-C", source / "build")
    shutil.rmtree(source)
    return prefix


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        clone = folder / "clone"
        run("git", "clone", publish(folder / "origin").as_uri(), clone)
        run("meson", "setup", folder / "dist", clone, "-Dtests=false")
        run("meson", "dist", "-C", folder / "dist", "--no-tests", "--formats=gztar")
        with tarfile.open(next(folder.glob("dist/meson-dist/*.tar.gz"))) as tarball:
            tarball.extractall(folder / "unpacked")
        unpacked = next((folder / "unpacked").iterdir())
        cls.differences = subprocess.run(["diff", "-rq", "-x", ".git", clone, unpacked], text=True,
                                         capture_output=True).stdout
        shutil.rmtree(clone)
        cls.prefix = install(unpacked, folder / "prefix")
        desktop.start_desktop()
        os.environ.update(PATH=f"{cls.prefix}/bin:{os.environ['PATH']}",
                          XDG_DATA_DIRS=f"{cls.prefix}/share:/usr/share")

    def test_the_tarball_is_the_same_as_a_clone(self):
        self.assertEqual(self.differences, "")

    def test_it_opens_a_log(self):
        with desktop.Window(self.prefix / "bin/thunkscope", LOG) as window:
            window.wait_for_description(window.find("Flame graph"), "Showing 2.61 s")

    def test_files_are_known_by_name_or_content(self):
        for source, name, kind in [
                (LOG, "a.eventlog", "x-ghc-eventlog"), (LOG, "nameless", "x-ghc-eventlog"),
                (LOG, "a.eventlog.gz", "x-gzip-ghc-eventlog"),
                (LOG, "a.eventlog.zst", "x-zstd-ghc-eventlog"),
                (LOG.with_suffix(".hp"), "a.hp", "x-ghc-heap-profile"),
                (LOG.with_suffix(".prof"), "a.prof", "x-ghc-time-profile")]:
            shutil.copy(source, self.folder / name)
            self.assertIn(f"application/{kind}\n",
                          run("gio", "info", "-a", "standard::content-type", self.folder / name))
            self.assertIn(desktop.APP_ID, run("gio", "mime", f"application/{kind}"))

    def test_opens_reach_the_running_window_and_two_offer_a_comparison(self):
        with desktop.Window("thunkscope") as window:
            subprocess.run(["gio", "open", LOG, FIXTURES / "ledger-torn.eventlog"], check=True)
            window.wait_for_text("Are these two runs of one program?")
            window.click(window.find("Compare Them", "label"))
            window.wait_for_text("Totals")

    def test_settings_outlast_the_window(self):
        kept = {"GSETTINGS_BACKEND": "keyfile"}
        with desktop.Window("thunkscope", LOG, environment=kept) as window:
            window.find("Flame graph")
            window.resize(1000, 700)
            window.press("F9")
            window.wait(lambda: {"1000", "false"} <= {
                run("gsettings", "get", desktop.APP_ID, key, env={**os.environ, **kept}).strip()
                for key in ["window-width", "show-details"]}, "both stored")
        with desktop.Window("thunkscope", LOG, environment=kept) as window:
            self.assertGreater(window.find("Flame graph").extents[2], 950)
            self.assertIn("1000x700", desktop.xdotool("getwindowgeometry", window.id))

    def test_the_thumbnailer_draws_at_the_size_asked(self):
        entry = (self.prefix / "share/thumbnailers/thunkscope.thumbnailer").read_text()
        command = next(line for line in entry.splitlines() if line.startswith("Exec="))[5:]
        for source in [LOG, LOG.with_suffix(".hp"), LOG.with_suffix(".prof")]:
            places = {"%s": 128, "%i": source, "%o": self.folder / "thumbnail"}
            run(*[places.get(word, word) for word in command.split()])
            picture = places["%o"].read_bytes()
            self.assertEqual((picture[1:4], int.from_bytes(picture[16:20], "big")), (b"PNG", 128))

    def test_completion(self):
        def complete(*words):
            return run("bash", "-c", 'source "$1"; shift; COMP_WORDS=("$@"); '
                       'COMP_CWORD=$(($# - 1)); _thunkscope "$1" "${@: -1}" "${@: -2:1}"; '
                       'echo "${COMPREPLY[*]}"', "-",
                       self.prefix / "share/bash-completion/completions" / words[0], *words).split()
        self.assertEqual(complete("thunkscope-cli", "su"), ["summary"])
        self.assertEqual(complete("thunkscope-cli", "export", "spe"), ["speedscope"])
        self.assertEqual(complete("thunkscope-cli", "top", "--sort", "t"), ["total"])
        self.assertEqual(complete("thunkscope", "--fo"), ["--follow"])

    def test_the_man_page_has_every_command_and_help_every_page(self):
        manual = (self.prefix / "share/man/man1/thunkscope-cli.1").read_text()
        for line in run("thunkscope-cli", "--help").splitlines():
            if line.startswith("  "):
                self.assertRegex(manual, rf'\n\.B[IR]? "?{line.split()[0]}\b')
        self.assertEqual({page.name for page in self.prefix.glob("share/help/C/thunkscope/*.page")},
                         {page.name for page in ROOT.glob("help/C/*.page")})

    def test_metadata_is_valid(self):
        run("appstreamcli", "validate", "--no-net", *self.prefix.glob("share/metainfo/*"))

    def test_german_is_for_people_alone(self):
        locales = self.folder / "locales"
        locales.mkdir()
        run("localedef", "-i", "de_DE", "-f", "UTF-8", locales / "de_DE.UTF-8")
        german = {"LOCPATH": str(locales), "LC_ALL": "de_DE.UTF-8"}
        self.assertIn("Speicherbereinigung",
                      run("thunkscope-cli", "summary", LOG, env={**os.environ, **german}))
        for arguments in [["summary", "--json"], ["top", "--json"], ["heap", "--json"],
                          ["runtime", "--json"], ["events", "--json"], ["diff", "--json", LOG],
                          *[["export", kind, "-o", "-"] for kind in
                            ["folded", "speedscope", "html", "trace", "csv", "flame", "heap-chart",
                             "chart-json"]]]:
            with self.subTest(arguments):
                plain, translated = (run("thunkscope-cli", *arguments, LOG, env=environment)
                                     for environment in [os.environ, {**os.environ, **german}])
                self.assertTrue(plain == translated)
        self.assertTrue(json.loads(plain))
        with desktop.Window("thunkscope", LOG, environment=german) as window:
            window.find("Flammendiagramm")
