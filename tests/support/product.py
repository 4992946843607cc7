"""The programs under test, and the files that they are tried on."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CLI = os.environ["TKS_CLI"]
WINDOW = os.environ.get("TKS_WINDOW")
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
IS_SANITIZED = bool(os.environ.get("TKS_IS_SANITIZED"))


def thinned(items):
    """A quarter of a long sweep under the sanitizers, where each run costs five times as much."""
    return list(items)[::4 if IS_SANITIZED else 1]


def cli(*arguments, stdin=None, status=0, environment=None):
    """Runs thunkscope-cli and insists on its exit status. Its output must be UTF-8."""
    result = subprocess.run([CLI, *map(str, arguments)], input=stdin, capture_output=True,
                            env={**os.environ, "LC_ALL": "C.UTF-8", **(environment or {})},
                            timeout=120)
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert result.returncode == status, f"exit status {result.returncode}: {result.stderr}"
    return result


def report(command, source, *flags):
    """The JSON report on a path, or on bytes, which are piped in."""
    is_piped = isinstance(source, bytes)
    result = cli(*command.split(), "--json", *flags, "-" if is_piped else source,
                 stdin=source if is_piped else None)
    if command == "events":
        return [json.loads(line) for line in result.stdout.split("\n")[:-1]]
    return json.loads(result.stdout)


def rows(command, source, *flags):
    return report(command, source, "--limit", 0, *flags)["rows"]


def folded(source, *flags):
    """The weight of each stack, by its line in folded output."""
    is_piped = isinstance(source, bytes)
    text = cli("export", "folded", *flags, "-" if is_piped else source,
               stdin=source if is_piped else None).stdout
    return {stack: int(weight) for stack, weight in
            (line.rsplit(" ", 1) for line in text.split("\n")[:-1])}


class ScratchCase(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path
