"""The base of the tests that drive the real window."""
import os
import unittest

import desktop
from product import WINDOW, ScratchCase

MISSING = desktop.missing_tools()


@unittest.skipIf(MISSING, f"needs {', '.join(MISSING)}")
class WindowCase(ScratchCase):
    def open(self, *arguments, detects_leaks=False, **environment):
        # Telling our leaks from what GTK keeps until exit needs whole stacks, which are slow.
        options = os.environ.get("ASAN_OPTIONS", "") + (
            ":fast_unwind_on_malloc=0:malloc_context_size=12" if detects_leaks
            else ":detect_leaks=0:malloc_context_size=0")
        return desktop.Window(WINDOW, *arguments,
                              environment={"ASAN_OPTIONS": options, **environment})
