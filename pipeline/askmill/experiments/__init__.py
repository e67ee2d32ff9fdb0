"""Reading and comparing experiments, git revisions and the workspace, with no checkout."""

from askmill.experiments.snapshots import read_scores, read_table

__all__ = ["read_scores", "read_table"]
