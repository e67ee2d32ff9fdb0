"""The row types between an example and a model's input. The squad track stores three of them."""

from typing import Annotated, TypedDict

ExampleId = Annotated[str, "The example's id in squad/examples"]
Split = Annotated[str, "train, dev or test"]


class PassageExample(TypedDict):
    """The columns of squad/examples that preprocessing reads."""

    id: str
    split: str
    passage: str
    question: str
    answer: str
    answer_start: int
    answer_end: int


class WordRow(TypedDict):
    start: int
    end: int
    pos: str
    head: int
    relation: str


class KeySentenceRow(TypedDict):
    id: ExampleId
    start: Annotated[int, "The sentence's offset in the passage"]
    end: Annotated[int, "The sentence's exclusive end"]
    text: Annotated[str, "The sentence"]
    method: Annotated[str, "contains (it holds the answer) or rouge (it is the closest by ROUGE-L)"]
    words: Annotated[
        list[WordRow],
        "The Universal Dependencies parse. Offsets are in the passage, and head is an index into "
        "this list, or -1 for the root",
    ]


class TripleRow(TypedDict):
    id: ExampleId
    relation: Annotated[str, "The Universal Dependencies relation"]
    head: Annotated[str, "The head word"]
    dependent: Annotated[str, "The dependent word"]
    head_start: Annotated[int, "The head's offset in the passage"]
    dependent_start: Annotated[int, "The dependent's offset in the passage"]
    dependent_index: Annotated[int, "The dependent's index in the key sentence's words"]


class TensorRow(TypedDict):
    id: ExampleId
    split: Split
    input_ids: Annotated[
        list[int], "The backbone's tokens for the answer and passage, as squad.prompt says"
    ]
    labels: Annotated[list[int], "The question's tokens"]
    answer_first: Annotated[int, "Index in input_ids of the answer's first token in the passage"]
    answer_last: Annotated[int, "Index of its last token, inclusive"]
    truncated: Annotated[bool, "Whether max_tokens or context_tokens cut the passage"]
    mask_rows: Annotated[list[int], "With mask_columns, the pairs of indexes that see each other"]
    mask_columns: Annotated[
        list[int], "Each pair stands in both orders, and the diagonal is implied"
    ]


class EncodedExample(PassageExample, TensorRow):
    """An example with its token ids. Decoding reads the text too, to restore its spelling."""
