"""The tables of the kb track, each after its row type."""

from typing import Annotated, Final, TypedDict

import pyarrow as pa

from askmill.io import metadata
from askmill.io.schemas import Int64
from askmill.io.tables import Table
from askmill.kb.ids import derive_label

FACT_COLUMNS: Final = ("subject", "predicate", "object")

Subject = Annotated[str, "The subject entity, such as m.0abc"]
Predicate = Annotated[str, "The predicate, such as people.person.place_of_birth"]
Object = Annotated[str, "The object entity, or a value in double quotes"]
Entity = Annotated[str, "The entity, such as m.0abc"]
QuestionId = Annotated[str, "The question's id in kb/questions"]
Question = Annotated[str, "The question, trimmed"]
Split = Annotated[str, "train, dev or test"]
PageNumber = Annotated[Int64, "The page's place in the dump, from one"]
TypeSource = Annotated[
    str,
    "article (mentioned in its first sentence), types (the entity's likeliest) or predicate (the "
    "entity has no type, so a part of the predicate's id stands in)",
]


class FactRow(TypedDict):
    subject: Subject
    predicate: Predicate
    object: Object


FACTS = Table(
    "kb/facts", "A distinct fact of the fact files or the questions", FactRow, key=FACT_COLUMNS
)


class QuestionRow(TypedDict):
    id: Annotated[str, "The file's name and the line"]
    subject: Subject
    predicate: Predicate
    object: Object
    question: Question


QUESTIONS = Table(
    "kb/questions", "A question whose answer is its fact's object", QuestionRow, key=("id",)
)
METADATA = Table("kb/metadata", metadata.DESCRIPTION, metadata.MetadataRow, key=("id", "name"))


class RejectedLineRow(TypedDict):
    file: Annotated[str, "The input file's name"]
    line: Annotated[Int64, "The line in that file"]
    reason: Annotated[str, "Why the line was left out"]


REJECTS = Table("kb/rejects", "A question that was left out", RejectedLineRow, key=("file", "line"))


class EntityRow(TypedDict):
    entity: Entity
    name: Annotated[
        str | None, "Its name, else its Wikidata label, an alias, the end of its IRI, or null"
    ]
    aliases: Annotated[list[str], "Its other English names"]
    types: Annotated[list[str], "The ids of its types"]
    type_labels: Annotated[
        list[str], "Each type's name, else the last part of its id, in lower case"
    ]
    sitelink: Annotated[str | None, "Its English Wikipedia title according to Wikidata, or null"]


ENTITIES = Table(
    "kb/entities",
    "An entity of kb/facts, or a predicate that is an IRI or a Wikidata property",
    EntityRow,
    key=("entity",),
)
ENTITY_REJECTS = Table(
    "kb/entity_rejects", "A malformed line of an entity file", RejectedLineRow, key=("file", "line")
)


class ArticleRow(TypedDict):
    page: PageNumber
    title: Annotated[str, "The title"]
    text: Annotated[str, "Its prose, with a blank line between paragraphs"]


ARTICLES = Table(
    "kb/articles", "A Wikipedia article at its last revision", ArticleRow, key=("page",)
)


class RedirectRow(TypedDict):
    page: PageNumber
    title: Annotated[str, "The redirect's title"]
    target: Annotated[str, "The title that it leads to"]


REDIRECTS = Table("kb/redirects", "Another name of an article", RedirectRow, key=("page",))


class Evidence(TypedDict):
    """The leading columns of kb/alignments and kb/patterns."""

    alignment: Annotated[Int64, "The alignment's number, from zero"]
    subject: Subject
    predicate: Predicate
    object: Object
    title: Annotated[str, "The article's title"]
    sentence: Annotated[str, "The sentence"]


class AlignmentRow(Evidence):
    subject_start: Annotated[int, "The subject's offset in the sentence, in code points"]
    subject_end: Annotated[int, "Its exclusive end"]
    object_start: Annotated[int, "The object's offset in the sentence"]
    object_end: Annotated[int, "Its exclusive end"]


ALIGNMENTS = Table(
    "kb/alignments",
    "A sentence that mentions both ends of a fact",
    AlignmentRow,
    key=("alignment",),
)


class PatternRow(Evidence):
    pattern: Annotated[str, "The path's words in sentence order, with [S] and [O]"]
    tags: Annotated[list[str], "Each token's part of speech in the sentence; empty for [S] and [O]"]


PATTERNS = Table(
    "kb/patterns",
    "The dependency path between the mentions of a sampled alignment. A row whose predicate is not "
    "its alignment's is lent by the inverse predicate, with subject and object swapped",
    PatternRow,
    key=("alignment", "predicate"),
)


class PredicateContextRow(TypedDict):
    predicate: Predicate
    context: Annotated[str, "The chosen pattern, or the predicate's label between [S] and [O]"]
    tags: Annotated[list[str] | None, "The pattern's parts of speech, or null for a label"]
    support: Annotated[int, "How many sampled facts have the pattern"]
    source: Annotated[str, "wikipedia or label"]


PREDICATE_CONTEXTS = Table(
    "kb/predicate_contexts",
    "The words for a predicate. Join to kb/patterns on predicate and pattern for the evidence",
    PredicateContextRow,
    key=("predicate",),
)


class EntityTypeRow(TypedDict):
    entity: Entity
    title: Annotated[str | None, "Its article, or null"]
    type: Annotated[str, "The chosen type's label"]
    source: TypeSource


ENTITY_TYPES = Table(
    "kb/entity_types",
    "The type context of a question's entity that has types",
    EntityTypeRow,
    key=("entity",),
)


class KbExampleRow(TypedDict):
    id: QuestionId
    subject: Subject
    predicate: Predicate
    object: Object
    question: Question
    subject_name: Annotated[str, "The subject's name, else its id"]
    object_name: Annotated[str | None, "The answer's name, or null"]
    subject_mention: Annotated[
        str | None, "The tokens that [S] stands for, or null if it is not named"
    ]
    predicate_label: Annotated[str, "The predicate's name in the graph, else the end of its id"]
    predicate_context: Annotated[str, "Context C1, as tokens"]
    subject_type: Annotated[str, "Context C2, as tokens"]
    object_type: Annotated[str, "Context C3, as tokens"]
    subject_type_source: TypeSource
    object_type_source: TypeSource
    predicate_context_copy: Annotated[str, "C1 as copy tokens"]
    subject_type_copy: Annotated[str, "C2 as copy tokens"]
    object_type_copy: Annotated[str, "C3 as copy tokens"]
    question_placeholder: Annotated[str, "The question's tokens, with [S] for the subject"]
    question_type_copy: Annotated[str, "The same, with copy tokens from C2 and C3"]
    question_copy: Annotated[str, "The same, with copy tokens from all three contexts"]


def _add_predicate_labels(examples: pa.Table) -> pa.Table:
    labels = pa.array(map(derive_label, examples["predicate"].to_pylist()), pa.string())
    return examples.append_column("predicate_label", labels)


EXAMPLES = Table(
    "kb/examples",
    "A question with its three contexts. Token columns are in lower case and split by spaces",
    KbExampleRow,
    key=("id",),
    migrations=(_add_predicate_labels,),
)


class FoldRow(TypedDict):
    setup: Annotated[str, "What is unseen: predicate, subject_type or object_type"]
    fold: Annotated[int, "The fold's number, from zero"]
    id: QuestionId
    split: Split


FOLDS = Table(
    "kb/folds", "A question's place in one fold of one setup", FoldRow, key=("setup", "fold", "id")
)


class FoldExample(KbExampleRow):
    """An example with its split in one fold."""

    split: str


class KbPredictionRow(TypedDict):
    id: QuestionId
    split: Split
    prediction: Annotated[str, "The question, with the subject's name restored"]
    prediction_placeholder: Annotated[str, "Its tokens, with [S] for the subject"]


PREDICTIONS = Table(
    "kb/predictions",
    "A generated question. There is one file for each setup, fold and system",
    KbPredictionRow,
    key=("id",),
)


class KbOutsideRow(KbPredictionRow):
    system: Annotated[str, "Its name in kb.outside"]
    setup: Annotated[str, "The setup in which the question has this split"]
    fold: Annotated[int, "The fold in which it has"]


OUTSIDE = Table(
    "kb/outside",
    "An outside system's question, once for each trained fold that scores it",
    KbOutsideRow,
    key=("system", "setup", "fold", "id"),
)


def format_run_name(setup: str, fold: int | str, system: str) -> str:
    """Return the name of one system's model and predictions on one fold."""
    return f"{setup}-{fold}-{system}"
