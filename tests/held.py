"""A view that can be held up, for the tests of cancelling."""

import os
import time
from pathlib import Path

from planted import Topics


class Held(Topics):
    """While the file `hold` exists, it is stuck on more than 100 lines, and reports no progress."""

    def vectors(self, usages, background):
        while len(usages) > 100 and Path("hold").exists():
            Path("stuck").write_text(str(os.getpid()))
            time.sleep(0.5)
        return super().vectors(usages, background)
