"""What closed tabs leave within GTK, where no sanitizer can see it."""
import os
import unittest

from test_application import LOG, PAGES
from window_case import WindowCase

HEAP_PROBE = os.environ.get("TKS_HEAP_PROBE_LIBRARY")


class Memory(WindowCase):
    @unittest.skipUnless(HEAP_PROBE, "needs the C library's own allocator")
    def test_closed_tabs_leave_no_widgets_behind(self):
        probe = self.folder / "probe"
        os.mkfifo(probe)
        with self.open(LD_PRELOAD=HEAP_PROBE, TKS_HEAP_PROBE=str(probe)) as window:
            def open_and_close(n_tabs):
                for _ in range(n_tabs):
                    window.activate("open-uri", f"'{LOG.as_uri()}'")
                    window.wait(lambda: window.is_enabled("page"), "the run")
                    for page in PAGES:
                        window.activate("page", f"'{page}'")
                    window.activate("close")
                window.wait(lambda: window.count_open(LOG) == 0, "every run freed")

            # For a moment after a close up to 5 MB more is in use. Only a leak stays.
            def least_in_use():
                return min(int(probe.read_text()) for _ in range(10))

            # The first few fill GTK's caches. A tab's source views, or its menus, are over 100 kB.
            open_and_close(10)
            before = least_in_use()
            open_and_close(20)
            window.wait(lambda: (least_in_use() - before) / 20 < 80_000,
                        "less than 80 kB left for each tab")
