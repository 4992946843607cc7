"""The base of the tests that drive the real window."""
import os
import unittest

import desktop
from product import WINDOW, ScratchCase

MISSING = desktop.missing_tools()


@unittest.skipIf(MISSING, f"needs {', '.join(MISSING)}")
class WindowCase(ScratchCase):
    def open(self, *arguments, **environment):
        # GTK and fontconfig keep memory until exit on purpose.
        options = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        return desktop.Window(WINDOW, *arguments,
                              environment={"ASAN_OPTIONS": options, **environment})
