"""A view that can be held up, for the tests of cancelling."""

import itertools
import os
import time
from pathlib import Path

from planted import Topics

from senseweave.base.feedback import progress


class Held(Topics):
    """While the file `hold` exists, it is stuck on more than 100 lines, and reports no progress."""

    def vectors(self, usages, background):
        while len(usages) > 100 and Path("hold").exists():
            Path("stuck").write_text(str(os.getpid()))
            time.sleep(0.5)
        return super().vectors(usages, background)


class Endless(Topics):
    """On more than 100 lines it reports progress for ever."""

    def vectors(self, usages, background):
        for _ in progress(itertools.count() if len(usages) > 100 else (), f"Process {os.getpid()}"):
            time.sleep(0.02)
        return super().vectors(usages, background)
