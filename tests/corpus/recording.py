"""Builds the programs of the corpus with the ghc on the PATH, and runs them."""
import json
import subprocess
from pathlib import Path

CORPUS = Path(__file__).resolve().parent


def build(source, folder, *flags):
    """Returns the executable, which is built only if the folder lacks it."""
    program = folder / source.stem
    if not program.exists():
        subprocess.run(["ghc", "-v0", "-w", "-O", "-rtsopts", "-eventlog", f"-i{CORPUS}", *flags,
                        "-outputdir", f"{program}.build", "-o", program, source],
                       stdin=subprocess.DEVNULL, check=True)
    return program


def record(program, name, *rts_flags):
    """Returns the log, which is recorded only if the folder lacks it."""
    log = program.with_name(f"{program.name}-{name}.eventlog")
    if not log.exists():
        subprocess.run([program, "+RTS", "-l", f"-ol{log.name}", *rts_flags], cwd=program.parent,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True, timeout=120)
    return log


def ask(cli, command, *logs):
    return json.loads(subprocess.check_output([cli, command, "--json", *logs]))
