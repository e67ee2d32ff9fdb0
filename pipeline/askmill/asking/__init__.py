"""Questions from a trained model, outside the pipeline."""

from askmill.asking.facts import Fact, FactAsker, graph_facts, project_facts
from askmill.asking.output import write_questions
from askmill.asking.passages import PassageAsker

__all__ = ["Fact", "FactAsker", "PassageAsker", "graph_facts", "project_facts", "write_questions"]
