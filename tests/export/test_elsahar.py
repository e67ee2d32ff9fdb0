import ast
from pathlib import Path

import pandas as pd
import pytest

from askmill.kb.tables import EXAMPLES, FOLDS

RELEASED_TABLES = Path(__file__).parents[1] / "releases" / "0.3.0" / "tables"
TEXT_COLUMNS = ["question", "subtype", "objtype", "dep"]
COLUMNS = ["sub", "pred", "obj", *TEXT_COLUMNS, "direction", "placeholder_dict"]


def read_rows(directory, split):
    """The rows of an .ids file, with each index replaced by its vocabulary's line."""
    entities, predicates, words = (
        (directory / f"{name}.vocab").read_text("utf-8").splitlines()
        for name in ("entity", "property", "word")
    )
    assert words[:4] == ["_PAD_", "_UNK_", "_START_", "_END_"]
    table = pd.read_csv(directory / f"{split}.ids", names=COLUMNS)  # as theirs: inferred types
    return [
        {
            "fact": (entities[int(row.sub)], predicates[int(row.pred)], entities[int(row.obj)]),
            "replacements": ast.literal_eval(row.placeholder_dict),
            **{
                name: " ".join(words[int(index)] for index in getattr(row, name).split())
                for name in TEXT_COLUMNS
            },
        }
        for row in table.itertuples()
    ]


@pytest.fixture
def examples():
    return {row["id"]: row for row in EXAMPLES.read(EXAMPLES.get_path(RELEASED_TABLES))}


@pytest.mark.parametrize("name", ["copy", "nocopy"])
def test_each_split_of_the_fold_decodes_to_its_examples(name, examples, run_export, tables):
    tables.parent.mkdir()
    tables.symlink_to(RELEASED_TABLES)
    directory = run_export("kb", "elsahar")
    folds = FOLDS.read(FOLDS.get_path(tables))
    for split, file in [("train", "train"), ("dev", "valid"), ("test", "test")]:
        key = (folds[0]["setup"], 0, split)
        ids = [row["id"] for row in folds if (row["setup"], row["fold"], row["split"]) == key]
        assert (directory / f"id-{file}.txt").read_text().splitlines() == ids != []
        for example, row in zip(
            map(examples.get, ids), read_rows(directory / name, file), strict=True
        ):
            texts = {token: text for text, token in row["replacements"]}
            question = " ".join(texts.get(word, word) for word in row["question"].split()[1:-1])
            expected = example["question_placeholder"].removesuffix(" ?")
            assert question == expected.replace("[S]", example["subject_mention"] or "")
            assert row["fact"] == (example["subject"], example["predicate"], example["object"])


def test_a_worked_example_has_their_copy_tokens(examples, run_export, tables):
    example = next(iter(examples.values())) | {
        "object": '"two\nlines"',
        "object_name": "O'Hara \"é\"\n\\')]",
        "subject_mention": "ada brenn",
        "subject_type": "film",
        "object_type": "film maker",
        "predicate_context": "[S] is film directed by [O]",
        "predicate_context_copy": "[S] [C1_VERB] [C1_NOUN] [C1_VERB_2] [C1_ADP] [O]",
        "question_placeholder": "which film maker directed the film [S] ?",
    }
    EXAMPLES.write(EXAMPLES.get_path(tables), [example])
    folds = [
        {"setup": "predicate", "fold": fold, "id": example["id"], "split": split}
        for fold, split in enumerate(["train", "test"])
    ]
    FOLDS.write(FOLDS.get_path(tables), folds)
    with pytest.raises(SystemExit, match="--fold 1 is not one of predicate-0, predicate-1"):
        run_export("kb", "elsahar", "--fold", "1")
    [row] = read_rows(run_export("kb", "elsahar", "--fold", "predicate-1") / "copy", "test")
    assert row["question"] == (
        "_START_ which _OBJ_TYPE_ _DEP_VERB_1_ the _SUB_TYPE_ _PLACEHOLDER_SUB_ _END_"
    )
    assert row["dep"] == "_PLACEHOLDER_SUB_ is film directed by _PLACEHOLDER_OBJ_"
    assert (row["subtype"], row["objtype"]) == ("film _PAD_", "film maker")
    assert row["fact"][2] == '"two lines"'
    assert (example["object_name"].lower(), "_PLACEHOLDER_OBJ_") in row["replacements"]
