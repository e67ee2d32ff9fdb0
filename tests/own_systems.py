"""The worked example of docs/systems.md."""

import re

from tests.declarations import ROOT


def read_documented_system():
    return re.search(r"```python\n(.*?)```", (ROOT / "docs/systems.md").read_text(), re.DOTALL)[1]
