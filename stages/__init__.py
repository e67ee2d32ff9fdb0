"""One module for each DVC stage."""

import sys
from pathlib import Path

# In a clone, and in an experiment's copy of one, the library beside the stages comes first.
if (LIBRARY := Path(__file__).parents[1] / "pipeline" / "askmill").is_dir():
    sys.path.insert(0, str(LIBRARY.parent))
