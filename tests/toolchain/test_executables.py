"""Names from real executables. The addresses of their tables come from nm."""
import random
import shutil
import subprocess
import sys

from ghc import build, needs_ghc, version
from logs import GLOBAL, block, census, heap_begin, log, strings, variable
from product import CLI, ScratchCase, cli, report, rows

CONSTRUCTORS = {"GHCziTypes_ZC_con_info": ("(:)", "GHC.Types", "ghc-prim", 24),
                "DataziMapziInternal_Bin_con_info": ("Bin", "Data.Map.Internal", "containers", 48),
                "Main_Entry_con_info": ("Entry", "Main", "main", 24)}


def heap_of(executable):
    """What -hi would write, which GHC 9.0 lacks."""
    lines = subprocess.check_output(["nm", "--defined-only", executable], text=True).splitlines()
    sizes = {hex(int(line.split()[0], 16) - 16): size * (1000 + i)
             for line in lines for i, (symbol, (*_, size)) in enumerate(CONSTRUCTORS.items())
             if line.endswith(symbol)}
    return log(block(GLOBAL, variable(30, 0, bytes(4) + strings("./index")), heap_begin(8),
                     census(1, sizes)))


@needs_ghc
class Executables(ScratchCase):
    def setUp(self):
        super().setUp()
        self.executable = build("Index", "-rtsopts", "-eventlog")
        self.log = self.write("index.eventlog", heap_of(self.executable))

    def names(self, *flags):
        return {(row["name"], row["module"], row["package"])
                for row in rows("heap", self.log, *flags)}

    def refusal(self, path):
        return cli("heap", "--executable", path, self.log, status=1).stderr

    def test_it_is_given_or_found_beside_the_log(self):
        expected = {entry[:3] for entry in CONSTRUCTORS.values()}
        self.assertRegex(report("heap", self.log)["nameless"], "^3 addresses")
        self.assertEqual(self.names("--executable", self.executable), expected)
        shutil.copy(self.executable, self.folder)
        self.assertEqual(self.names(), expected)
        subprocess.run(["strip", self.folder / "index"], check=True)
        self.assertEqual(self.names(), expected)

    def test_another_build_is_never_used(self):
        other = shutil.copy(build("Index", "-O0", "-threaded"), self.folder)
        self.assertIn("another build", self.refusal(other))
        self.assertEqual({name[:2] for name, *_ in self.names()}, {"0x"})

    def test_foreign_and_damaged_files(self):
        data = self.executable.read_bytes()
        self.assertIn("not a Linux executable", self.refusal(self.write("a", "#!/bin/sh\n")))
        self.assertIn("GHC did not build", self.refusal(sys.executable))
        self.assertIn("cut off", self.refusal(self.write("a", data[:len(data) // 2])))
        self.assertIn("x86-64", self.refusal(self.write("a", data[:18] + b"\xb7" + data[19:])))
        chance = random.Random(19)
        for _ in range(30):
            mutant = bytearray(data)
            for _ in range(20):
                mutant[chance.randrange(-3000, 1000)] = chance.randrange(256)
            command = [CLI, "heap", "--executable", self.write("a", bytes(mutant)), self.log]
            self.assertIn(subprocess.run(command, capture_output=True).returncode, [0, 1])

    def test_a_real_profile_has_no_bare_address_among_its_largest_bands(self):
        if version() < (9, 2):
            self.skipTest("-hi needs GHC 9.2")
        subprocess.run([self.executable, "+RTS", "-hi", "-l", "-i0"], cwd=self.folder, check=True,
                       stdout=subprocess.DEVNULL)
        names = [row["name"] for row in rows("heap", self.log)[:10]]
        self.assertLessEqual({"(:)", "Bin", "Entry"}, set(names))
        self.assertEqual([name for name in names if name.startswith("0x")], [])
