"""Each stage's counts with their unit, and the meaning of its reject reasons and fallbacks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from askmill.config.nested import flatten_mapping
from askmill.io.tables import Row

# The unit of each stage's counts, and its purpose.
STAGES = {
    "squad_ingest": ("questions", "Reads the question files, and finds each answer's position."),
    "squad_key_sentences": ("questions", "Finds and parses the sentence that each is about."),
    "squad_triples": ("dependency edges", "Selects the links between words that the mask uses."),
    "squad_tensors": ("questions", "Converts each passage, answer and question to tokens."),
    "squad_train": ("training questions", "Trains one system."),
    "squad_outside": ("predictions", "Joins outside systems' predictions to the questions."),
    "kb_ingest": ("questions", "Reads the question files."),
    "kb_ingest, facts": ("facts", "Collects the facts of the fact files and of the questions."),
    "kb_entities": ("lines", "Reads the entities' names and types."),
    "wiki_extract": ("pages", "Extracts the articles' prose, and the redirects."),
    "kb_align": ("sentences", "Finds sentences that mention a fact's subject and its object."),
    "kb_patterns": ("alignments", "Extracts the words that link a fact's mentions in a sentence."),
    "kb_contexts": ("predicates", "Chooses a phrase, the context, for each predicate."),
    "kb_types": ("entities", "Chooses a type for each entity of the questions."),
    "kb_examples": ("questions", "Joins each question to its fact's three contexts."),
    "kb_folds": ("questions", "Splits the questions into folds. Each counts once for each setup."),
    "kb_transe": ("facts", "Trains an embedding for each entity and predicate."),
    "kb_train": ("training questions", "Trains one system on the first fold."),
    "kb_outside": ("predictions", "Joins outside systems' predictions to the questions."),
}
REASONS = {
    "unanswerable": "The input marks the question as having no answer.",
    "empty_passage": "The passage is blank.",
    "empty_question": "The question is blank.",
    "empty_answer": "The answer is blank.",
    "passage_too_long": "The passage is over the length limit.",
    "question_too_long": "The question is over the length limit.",
    "answer_not_in_passage": "The passage does not contain the answer.",
    "passage_in_test": "The test split has the same passage.",
    "passage_in_dev": "The dev split has the same passage.",
    "other_relation": "The edge's relation is not in squad.relations.",
    "not_in_scored_split": "The prediction is for a question that is not scored.",
    "repeated": "The same fact was already read.",
    "name_or_schema": "The triple gives a name or a type, or describes the schema.",
    "blank_node": "The subject or the object has neither an id nor a name.",
    "not_direct_claim": "The triple is part of a Wikidata statement node, or describes the export.",
    "identifier": "The object is an identifier, a link or a file's name.",
    "unusable_value": "The object is empty, too long for an answer, or not in English.",
    "malformed": "The line is not valid RDF.",
    "other_statement": "The line is not an English name, a type or a link between sources.",
    "other_namespace": "The page is not an article, but a talk page, a template or the like.",
    "too_large": "The page is over the size limit.",
    "too_deep": "The page's markup is nested too deeply.",
    "no_prose": "No text remains without the markup.",
    "not_text": "The file is not a text file.",
    "no_fact": "The sentence does not mention both ends of any fact.",
    "too_long": "The sentence is over the length limit.",
    "not_sampled": "The row is outside the sample that is drawn for each predicate.",
    "no_path": "The parser does not separate the two mentions.",
    "no_type": "The graph gives the entity no type.",
    "unknown_type": "The setup holds out types, and this entity has none.",
    "small_group": "Its predicate or type has fewer questions than kb.folds.min_group_rows.",
    "held_out": "The fact is reserved for evaluating the embeddings.",
    "subject_not_in_question": "The question does not name its subject.",
}
# By stage, and by the dotted key of a count of rows that were kept with a substitute value.
FALLBACKS = {
    "squad_ingest": {
        "offset_method.repaired": "The answer's offset or spelling was corrected.",
        "offset_method.best_mention": "No offset was given, so one of several mentions was chosen.",
    },
    "squad_key_sentences": {
        "method.rouge": "No one sentence contains the answer, so the most similar is used."
    },
    **{
        stage: {"blank": "The prediction is blank, and is scored as wrong."}
        for stage in ("squad_outside", "kb_outside")
    },
    "kb_contexts": {"source.label": "No phrase was mined, so the predicate's label is used."},
    "kb_types": {"source.types": "No article confirms a type, so the likeliest is used."},
    "kb_examples": {
        "predicate_context_source.label": "The predicate's context is only its label.",
        "subject_type_source.predicate": "The subject's type is taken from the predicate's id.",
        "object_type_source.predicate": "The answer's type is taken from the predicate's id.",
        "subject_without_name": "The subject has no name, so its id is used.",
    },
}


class ExplainedCount(NamedTuple):
    name: str
    row_count: int
    explanation: str


@dataclass(frozen=True)
class StageRow:
    name: str
    unit: str
    purpose: str
    read: int
    kept: int
    rejects: list[ExplainedCount]
    fallbacks: list[ExplainedCount]

    @property
    def fallback_count(self) -> int:
        """A lower bound where a stage has several fallbacks, as one row can have more than one."""
        return max((fallback.row_count for fallback in self.fallbacks), default=0)


def build_stage_rows(counts_by_stage: Mapping[str, Row]) -> list[StageRow]:
    """Stages that read nothing are omitted."""
    rows = []
    for name, counts in counts_by_stage.items():
        # Without question files, kb_ingest's own counts are those of the facts.
        if not counts.get("has_only_facts"):
            rows.append(_build_stage_row(name, counts))
        if "facts" in counts:
            rows.append(_build_stage_row(f"{name}, facts", counts["facts"]))
    return [row for row in rows if row.read]


def _build_stage_row(name: str, counts: Row) -> StageRow:
    stage = name.partition("@")[0]
    rejects = [
        ExplainedCount(reason.replace("_", " "), row_count, REASONS.get(reason, ""))
        for reason, row_count in counts.get("reasons", {}).items()
    ]
    flat_counts = flatten_mapping(dict(counts))
    fallbacks = [
        ExplainedCount(key, flat_counts[key], explanation)
        for key, explanation in FALLBACKS.get(stage, {}).items()
        if flat_counts.get(key)
    ]
    return StageRow(name, *STAGES[stage], counts["read"], counts["kept"], rejects, fallbacks)
