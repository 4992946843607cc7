"""The installed Flatpak, with no access to files but through portals."""
import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import desktop
from desktop import APP_ID
from logs import GLOBAL, SECOND, block, census, header
from product import FIXTURES, ScratchCase

LOG = FIXTURES / "ledger-leaky-hc.eventlog"


def setUpModule():
    """Portals need the stock bus, and the document portal the usual runtime folder."""
    desktop.start_desktop()
    runtime = Path(f"/run/user/{os.getuid()}")
    runtime.mkdir(0o700, parents=True, exist_ok=True)
    del os.environ["ADW_DISABLE_PORTAL"]
    os.environ.update(XDG_RUNTIME_DIR=str(runtime), XDG_CURRENT_DESKTOP="GNOME",
                      XDG_DATA_DIRS=f"{os.environ['FLATPAK_USER_DIR']}/exports/share:/usr/share")
    desktop.start_bus("--session")


class Sandboxed(ScratchCase):
    def launch(self, *arguments, permissions=()):
        window = desktop.Window("flatpak", "run", *permissions, APP_ID, *arguments,
                                environment={"G_DEBUG": ""})
        window.pid = None
        return window

    def test_opening_comparing_and_exporting(self):
        before = shutil.copy(LOG, self.folder / "before.eventlog")
        after = shutil.copy(FIXTURES / "ledger-torn.eventlog", self.folder / "after.eventlog")
        with self.launch() as window:
            subprocess.run(["gio", "open", before], check=True)
            window.wait_for_description(window.find("Flame graph"), "Showing 2.61 s")

            window.activate("page", "'compare'")
            window.click(window.find("Choose a File…", "label"))
            window.choose_file("^Open Profile$", after)
            window.wait_for_text("Totals")

            window.activate("export", "'html'")
            window.choose_file("^Export$", self.folder / "page.html")
            window.wait_for_text("Exported to page.html")
            self.assertIn("before.eventlog → after.eventlog",
                          (self.folder / "page.html").read_text())

    def test_a_rerun_is_noticed_through_the_portal(self):
        path = Path(shutil.copy(LOG, self.folder / "run.eventlog"))
        with self.launch() as window:
            subprocess.run(["gio", "open", path], check=True)
            window.find("Flame graph")
            path.write_bytes((FIXTURES / "ledger-torn.eventlog").read_bytes())
            window.wait_for_text("The file has been rewritten")
            window.activate("compare-with-previous")
            window.wait_for_text("Totals")

    def test_what_is_hidden_names_its_override(self):
        unheard = self.enterContext(socket.socket())
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        for arguments, permission in [
                ([LOG], f"--filesystem={FIXTURES}:ro"),
                (["--follow", self.folder / "log"], f"--filesystem={self.folder}:ro"),
                (["--connect", f"unix:{self.folder}/socket"], f"--filesystem={self.folder}"),
                (["--connect", "tcp:127.0.0.1:%d" % port], "--share=network")]:
            with self.launch(*arguments) as window:
                window.wait_for_text(f"flatpak override --user {permission} {APP_ID}")

    def test_a_socket_works_with_that_permission(self):
        with socket.socket(socket.AF_UNIX) as server:
            server.settimeout(desktop.PATIENCE_S)
            server.bind(str(self.folder / "socket"))
            server.listen()
            with self.launch("--connect", f"unix:{self.folder}/socket",
                             permissions=[f"--filesystem={self.folder}"]) as window:
                with server.accept()[0] as client:
                    client.sendall(header() + block(GLOBAL, census(SECOND, {"leak": 2 << 20})))
                    window.wait_for_description(window.find("Heap chart"), "All bands: 2.00 MiB")
                    window.activate("export-to", f"('stream', '{self.folder}/kept')")
                    window.wait_for_text("Exported to kept")

    def test_a_snapshot_names_its_override_too(self):
        result = subprocess.run(["flatpak", "run", "--command=thunkscope-cli", APP_ID, "snapshot",
                                 "save", f"unix:{self.folder}/my app/socket", "-o", "-"],
                                capture_output=True, text=True)
        self.assertIn(f"--filesystem='{self.folder}/my app' {APP_ID}", result.stderr)

    def test_the_command_line(self):
        command = ["flatpak", "run", "--command=thunkscope-cli"]
        piped = subprocess.run([*command, APP_ID, "summary", "--json", "-"], check=True,
                               input=LOG.read_bytes(), capture_output=True)
        forwarded = subprocess.run([*command, "--file-forwarding", APP_ID, "summary", "--json",
                                    "@@", LOG, "@@"], check=True, capture_output=True)
        for result in [piped, forwarded]:
            self.assertEqual(json.loads(result.stdout)["time"]["samples"], 2609)
