import json

import pandas as pd
import pytest

from askmill.cli.main import main
from askmill.kb.evaluation import PROTOCOLS
from askmill.scoring import metrics

PREDICTIONS = ["Who cast the old bell, then?", "When was the pier built?"]
REFERENCES = ["Who cast the old bell in Tarvik?", "When was the pier opened?"]
IDS = ["q1", "q2"]


@pytest.fixture
def run_score(monkeypatch, capsys):
    monkeypatch.setattr(metrics, "start_meteor", lambda _: None)

    def run(*arguments):
        main(["score", *map(str, arguments), "--json"])
        scores = json.loads(capsys.readouterr().out)
        assert "|references:" in scores.pop("signature")
        return scores

    return run


@pytest.fixture
def expected(run_score, save):
    return run_score(save("p", "\n".join(PREDICTIONS)), save("r", "\n".join(REFERENCES)))


WRITERS = {
    "a.csv": lambda table, path: table.to_csv(path, index=False),
    "a.csv.gz": lambda table, path: table.to_csv(path, sep=";", encoding="utf-8-sig"),
    "a.txt": lambda table, path: table.to_csv(path, sep="\t", index=False),
    "a.xlsx": lambda table, path: table.to_excel(path, index=False, startrow=2),
    "a.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "a.parquet": lambda table, path: table.to_parquet(path),
}


@pytest.mark.parametrize("name", WRITERS)
def test_tables_are_joined_by_id(run_score, expected, tmp_path, name):
    predictions, references = tmp_path / f"p{name}", tmp_path / f"r{name}"
    WRITERS[name](pd.DataFrame({"ID": IDS, "Prediction": PREDICTIONS})[::-1], predictions)
    WRITERS[name](pd.DataFrame({"question": REFERENCES, "id": IDS}), references)
    assert run_score(predictions, references) == expected


def test_one_table_can_hold_both_columns_under_any_names(run_score, expected, tmp_path):
    pd.DataFrame({"Mine": PREDICTIONS, "Theirs": REFERENCES}).to_csv(path := tmp_path / "a.csv")
    options = "--prediction-column", "Mine", "--reference-column", "Theirs"
    assert run_score(path, path, *options) == expected


def test_references_with_one_id_are_one_item(run_score, save):
    references = save("r.csv", "id,reference\n1,When did it ring?\n1,Who cast the bell?\n")
    scores = run_score(save("p.csv", "id,prediction\n1,Who cast the bell?\n"), references)
    assert scores["bleu_4"] == pytest.approx(100)


@pytest.mark.parametrize("name", ["p.txt", "p.csv"])
def test_a_file_with_one_question_a_line_is_tokenised(run_score, save, name):
    files = save(name, "\ufeffSo, who cast it?\r\n\r\n"), save("r", "so , who cast it ?\n")
    assert run_score(*files)["bleu_4"] == pytest.approx(100)


def test_unicode_form_and_float_ids_do_not_change_the_score(run_score, save):
    predictions = save("p.csv", "id,prediction\n1.0,Who built the cafe\u0301?\n")
    scores = run_score(predictions, save("r.csv", "id,reference\n1,Who built the caf\u00e9?\n"))
    assert scores["bleu_4"] == pytest.approx(100)


def test_a_header_line_is_not_scored(run_score, expected, save):
    predictions = save("p.txt", "\n".join(["Prediction", *PREDICTIONS]))
    assert run_score(predictions, save("r.txt", "\n".join(["Question", *REFERENCES]))) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.csv", "id,prediction\n1,a\n", r"r\.csv, line 3: the id '2' is not in .*p\.csv"),
        ("p.csv", "id,prediction\n1,a\n3,b\n", r"p\.csv, line 3: the id '3' is not in"),
        ("p.csv", "id,prediction\n1,a\n1,b\n", r"p\.csv, line 3: the id '1' repeats"),
        ("p.csv", "1,Who?\n2,When?\n", "no header"),
        ("p.csv", "id,unheard_of\nfirst,Who?\n", "no header"),
        ("p.txt", "a\tWho?\nb\tWhen?\n", "no header"),
        ("p.txt", "Who?\n", r"has 1 lines, but .* has 2"),
        ("p.jsonl", '{"text": "a"}\n{"text": ["b"]}\n', "line 2: expected text"),
    ],
)
def test_files_that_cannot_be_aligned_are_refused(run_score, save, name, content, message):
    with pytest.raises(SystemExit, match=message):
        run_score(save(name, content), save("r.csv", "id,reference\n1,a\n2,b\n"))


@pytest.mark.parametrize(
    ("protocol", "suffix"), [("restored", ""), ("placeholder", "_placeholder")]
)
def test_a_kb_protocol_gives_the_scores_of_the_kb_track(run_score, save, protocol, suffix):
    row = {
        "id": "1",
        "prediction": "what is St. Oss's hip-hop genre?",
        "prediction_placeholder": "what is [S] 's hip - hop genre ?",
        "question": "What is St. Oss's hip-hop label?",
        "question_placeholder": "what is [S] 's hip - hop label ?",
    }
    texts = [PROTOCOLS[protocol].tokenize(row[column]) for column in PROTOCOLS[protocol][:2]]
    expected = metrics.score_items([metrics.Item(texts[0], texts[1:])])
    table = save("a.jsonl", json.dumps(row))
    lines = (save(column, row[column + suffix]) for column in ("prediction", "question"))
    assert run_score(*lines, "--protocol", protocol) == expected
    assert run_score(table, table, "--protocol", protocol) == expected


def test_a_column_is_not_scored_against_itself(run_score, save):
    table = save("a.csv", "id,question,mine\n1,Who cast the bell?,Why?\n")
    with pytest.raises(SystemExit, match="'question' would be scored against itself"):
        run_score(table, table)


def test_a_generated_column_has_priority_over_the_question(run_score, save):
    table = save("a.csv", "id,question,generated\n1,Who cast the bell?,Never\n")
    assert run_score(table, table)["rouge_l"] == 0


def test_a_generic_prediction_column_and_a_match_in_order_are_reported(run_score, save, caplog):
    run_score(save("p.csv", "model,question\nt5,Who?\n"), save("r.csv", "id,gold\n1,Who?\n"))
    assert "The predictions are the column 'question'" in caplog.text
    assert "matched in order" in caplog.text


def test_an_unknown_id_column_is_joined_on_request_and_never_ignored(run_score, save):
    predictions = save("p.csv", "item_id,prediction\n2,Why is it so?\n1,Who built it?\n")
    references = save("r.csv", "id,gold\n1,Who built it?\n2,Why is it so?\n")
    with pytest.raises(SystemExit, match="--id-column item_id"):
        run_score(predictions, references)
    assert run_score(predictions, references, "--id-column", "item_id")["rouge_l"] == 100


def test_a_list_of_references_is_named_as_the_cause(run_score, save):
    with pytest.raises(SystemExit, match=r"'references', not a list.*its own row"):
        run_score(save("p.txt", "Who?"), save("r.jsonl", '{"references": ["Who?", "Why?"]}'))
