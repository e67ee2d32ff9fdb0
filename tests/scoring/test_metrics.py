import shutil

import pytest

from askmill.scoring.metrics import Item, group_items, score_items
from askmill.scoring.text_files import ColumnNames, read_items


@pytest.mark.parametrize(
    ("groups", "published"),
    [
        (None, [33.946, 8.083, 13.733, 34.150]),
        pytest.param("du-test-sentences", [42.433, 11.946, 16.274, 39.408], marks=pytest.mark.slow),
    ],
)
def test_published_scores_are_reproduced(shared, groups, published):
    names = ("nqg-predictions-tokenised", "du-test-references", groups)
    files = (name and shared / "scoring" / f"{name}.txt.gz" for name in names)
    scores = score_items(read_items(*files, str, ColumnNames()), reuses_meteor=False)
    expected = dict(zip(["bleu_1", "bleu_4", "meteor", "rouge_l"], published, strict=True))
    if not shutil.which("java"):
        del expected["meteor"]
    assert {name: round(scores[name], 3) for name in expected} == expected


def test_a_group_scores_its_first_prediction_against_all_references():
    assert group_items("abc", "xyz", [1, 2, 1]) == [Item("a", ["x", "z"]), Item("b", ["y"])]
