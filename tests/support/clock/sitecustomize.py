"""A calendar for the agent under test: its clock stands at the time written in a file."""

import os
import time
from pathlib import Path

_ticks = iter(range(10**9))
time.time = lambda: float(Path(os.environ["TEST_CLOCK"]).read_text()) + next(_ticks) / 1000
