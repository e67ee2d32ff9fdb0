"""Models and data in the layouts of other tools."""
