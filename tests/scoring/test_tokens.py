from askmill.io.files import read_text
from askmill.scoring.tokens import tokenize_question
from askmill.squad.readers import read_records


def test_tokens_match_dus_references(shared):
    actual = [
        tokenize_question(row.question)
        for row in read_records(shared / "squad/du-test-v1.1.json.gz")
    ]
    expected = read_text(shared / "scoring/du-test-references.txt.gz").splitlines()
    assert sum(a == b.strip() for a, b in zip(actual, expected, strict=True)) / len(actual) > 0.99
