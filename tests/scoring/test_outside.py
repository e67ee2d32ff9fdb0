import pandas as pd
import pytest

from askmill.errors import AskmillError
from askmill.runtime.counts import Counts
from askmill.scoring.outside import KnownRows, join_outside_file
from tests.scoring.test_text_files import WRITERS

KNOWN = KnownRows(
    {"train-a": "1", "dev-a": "2", "test-a": "3", "test-b": "4"},
    {"dev": {"dev-a"}, "test": {"test-a", "test-b"}},
    ["5"],
)


@pytest.fixture
def join_ids(save):
    def join(ids, known=KNOWN, counts=None):
        content = "id,prediction\n" + "".join(f"{key},Who is {key}?\n" for key in ids)
        return join_outside_file(save("theirs.csv", content), known, counts or Counts())

    return join


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("ids", [["test-b", "test-a"], [4, 3], [4.0, 3.0]])
def test_either_id_joins_in_every_format(tmp_path, name, ids):
    WRITERS[name](pd.DataFrame({"ID": ids, "Prediction": ["Who, then?", ""]}), tmp_path / name)
    predictions = join_outside_file(tmp_path / name, KNOWN, Counts())
    assert predictions == {"test-b": "Who, then?", "test-a": ""}


def test_predictions_for_unscored_input_rows_are_counted(join_ids):
    counts = Counts()
    assert join_ids("12345", counts=counts).keys() == {"dev-a", "test-a", "test-b"}
    assert counts.build_metrics()["reasons"] == {"not_in_scored_split": 2}


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        ("3", "1 missing: '4'"),
        ("23", "1 missing: '4'"),
        ("1", "2 missing: '3', '4'"),
        (["test-a"], "1 missing: 'test-b'"),
        ("346789", r"4 extra, being unknown or another kind of id: '6' \(line 4\), '7' .*, …"),
        ("3433", r"1 repeated: '3' \(line 5\)"),
        ("", "needs a header with the columns id and prediction"),
    ],
)
def test_wrong_ids_are_refused_with_counts_and_examples(join_ids, ids, message):
    with pytest.raises(AskmillError, match=message):
        join_ids(ids)


def test_an_id_that_several_input_rows_share_is_refused(join_ids):
    known = KNOWN._replace(source_ids={**KNOWN.source_ids, "train-b": "3"})
    with pytest.raises(AskmillError, match=r"1 shared by several input rows.*'3'"):
        join_ids("34", known)


def test_a_test_file_need_not_complete_a_dev_split_that_overlaps_it(join_ids):
    known = KNOWN._replace(scored_ids={**KNOWN.scored_ids, "dev": {"dev-a", "test-a"}})
    assert join_ids("34", known).keys() == {"test-a", "test-b"}


def test_a_column_that_may_hold_the_references_is_not_scored(save):
    def join_columns(header):
        content = f"id;{header}\n3;Reference;Who?\n4;Reference;Why?\n"
        return join_outside_file(save("theirs.csv", content), KNOWN, Counts())

    assert join_columns("question;generated_text") == {"test-a": "Who?", "test-b": "Why?"}
    with pytest.raises(AskmillError, match="'question' may hold the references"):
        join_columns("question;gpt")


def test_ids_join_after_a_spreadsheet_dropped_their_zeros(join_ids):
    known = KNOWN._replace(source_ids={"test-a": "003", "test-b": "040"})
    assert join_ids([3, 40], known) == {"test-a": "Who is 3?", "test-b": "Who is 40?"}


def test_blank_predictions_are_counted(save):
    join_outside_file(save("a.csv", "id,prediction\n3,Who?\n4,\n"), KNOWN, counts := Counts())
    assert counts.notes == {"blank": 1}
