"""`python -m pipeline COMMAND` runs this clone's code, whichever Askmill is installed."""

import runpy
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
runpy.run_module("askmill", run_name="__main__")
