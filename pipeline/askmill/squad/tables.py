"""The tables of the squad track."""

from typing import Annotated, TypedDict

from askmill.io import metadata
from askmill.io.tables import Table
from askmill.passages.rows import ExampleId, KeySentenceRow, Split, TensorRow, TripleRow

SourceId = Annotated[str | None, "The id that the row came with, or null"]


class SquadExampleRow(TypedDict):
    id: Annotated[str, "Unique, and made from the row's content, so it survives reordering"]
    source_id: SourceId
    split: Split
    title: Annotated[str | None, "The article's title, or null"]
    passage: Annotated[str, "The passage, unchanged"]
    question: Annotated[str, "The question, trimmed"]
    answer: Annotated[str, "The first answer given, trimmed, as the passage spells it"]
    answer_start: Annotated[int, "The answer's offset in the passage, in code points"]
    answer_end: Annotated[int, "The answer's exclusive end"]
    offset_method: Annotated[
        str,
        "given; repaired (the offset or the spelling differed); only_mention or best_mention "
        "(no offset came: of several mentions, the first or, in train, the question's)",
    ]


class SquadRejectRow(TypedDict):
    source_id: SourceId
    reason: Annotated[str, "Why the row was left out"]
    file: Annotated[str, "The input file's name"]
    row: Annotated[int, "The question's place in that file, from one"]
    question: Annotated[str, "The question as given"]


class SquadPredictionRow(TypedDict):
    id: ExampleId
    seed: Annotated[int, "The seed of the model that wrote it"]
    prediction: Annotated[str, "The question"]


class SquadOutsideRow(TypedDict):
    system: Annotated[str, "Its name in squad.outside"]
    id: ExampleId
    prediction: Annotated[str, "The question"]


EXAMPLES = Table(
    "squad/examples",
    "A question with its passage and answer",
    SquadExampleRow,
    key=("id",),
    shared_column="passage",
)
REJECTS = Table(
    "squad/rejects",
    "An input row that is not among the examples",
    SquadRejectRow,
    key=("file", "row"),
)
METADATA = Table("squad/metadata", metadata.DESCRIPTION, metadata.MetadataRow, key=("id", "name"))
KEY_SENTENCES = Table(
    "squad/key_sentences", "An example's key sentence and its parse", KeySentenceRow, key=("id",)
)
TRIPLES = Table(
    "squad/triples",
    "A dependency edge of a key sentence whose relation is in squad.relations",
    TripleRow,
    key=("id", "dependent_index"),
)
TENSORS = Table("squad/tensors", "An example as the model reads it", TensorRow, key=("id",))
PREDICTIONS = Table(
    "squad/predictions",
    "A generated question. There is one file a variant",
    SquadPredictionRow,
    key=("id", "seed"),
)
OUTSIDE = Table(
    "squad/outside", "An outside system's question", SquadOutsideRow, key=("system", "id")
)
