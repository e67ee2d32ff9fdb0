import json

import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from askmill.asking import Fact, FactAsker, PassageAsker, passages, write_questions
from askmill.asking.answer_choice import find_answer_spans
from askmill.asking.models import load_model
from askmill.cli.main import main
from askmill.cli.printing import print_questions
from askmill.errors import AskmillError
from askmill.nn.model_files import VERSION_1_DEFAULTS
from askmill.nn.seq2seq.storage import save_question_model
from askmill.passages.answerability import Answerer, compute_overlap_f1, find_best_spans
from askmill.squad.readers import read_records
from askmill.text.parsing.parser import parse_sentences
from tests import tiny

TEXT = (
    "Mills\r\n\r\n🌋 Ada Brenn founded the weavers' guild in 1846. It had 300 members.\r\n\r\n"
    "The old ferry carried wool to Tarvik."
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    directory = tmp_path_factory.mktemp("both")
    save_question_model(tiny.build_model("t5"), directory / "seed-0", VERSION_1_DEFAULTS)
    return directory


@pytest.fixture
def asker(model, monkeypatch):
    """Its questions are numbered, so that none is like another."""
    numbers = iter(range(10_000, 99_999))
    monkeypatch.setattr(
        passages, "generate_questions", lambda _, rows, __: [f"{next(numbers)}?" for _ in rows]
    )
    return PassageAsker(model)


@pytest.mark.parametrize(
    ("sentence", "answers"),
    [
        ("Ada Brenn founded the guild in 1846.", ["Ada Brenn", "1846", "the guild"]),
        ("It had 300 members, who paid.", ["300 members"]),
        ("Mills of Tarvik", []),
    ],
)
def test_names_numbers_and_core_arguments_are_chosen(parser, sentence, answers):
    spans = find_answer_spans(parse_sentences([sentence], parser)[sentence])
    assert [sentence[start:end] for start, end in spans] == answers


def test_chosen_answers_have_offsets_into_the_text_and_cover_its_sentences_first(asker):
    rows = asker.ask(TEXT, count=3)
    assert [row["answer"] for row in rows] == ["Ada Brenn", "300 members", "Tarvik"]
    for row in asker.ask(TEXT, count=99):
        assert TEXT[row["answer_start"] : row["answer_end"]] == row["answer"]
        assert row["answer"] in row["sentence"]


def test_a_long_text_is_asked_about_throughout(asker):
    text = "The ferry carried wool to Tarvik. " * 20_000
    assert [4 * row["answer_start"] // len(text) for row in asker.ask(text, count=4)] == [
        0,
        1,
        2,
        3,
    ]


@given(st.integers(0, 300))
def test_spreading_keeps_every_sentence(count):
    assert sorted(passages._spread_indices(count)) == list(range(count))


def test_near_duplicates_are_dropped(asker, monkeypatch):
    alike = ["Who set up the mill there?", "Who set up a mill there", "Why?"]
    monkeypatch.setattr(
        passages, "generate_questions", lambda _, rows, __: (alike * 9)[: len(rows)]
    )
    assert {row["question"] for row in asker.ask(TEXT)} == {alike[0], "Why?"}


def test_an_answer_that_is_not_in_the_text_is_named(asker):
    with pytest.raises(AskmillError, match="'Oss' is not in the text"):
        asker.ask(TEXT, ["Oss"])


@pytest.mark.parametrize("name", ["out.json", "out.jsonl", "out.parquet"])
def test_each_output_holds_the_questions(asker, tmp_path, name):
    rows, file = asker.ask(TEXT), tmp_path / name
    write_questions(rows, file)
    if name == "out.json":
        actual = [
            (r.question, r.passage[r.answer_start :][: len(r.answer)]) for r in read_records(file)
        ]
        assert actual == [(row["question"], row["answer"]) for row in rows]
    elif name == "out.jsonl":
        assert [*map(json.loads, file.read_text().splitlines())] == rows
    else:
        assert pd.read_parquet(file).to_dict("records") == rows


def test_the_command_prints_a_table(model, capsys):
    main(["ask", str(model), "--passage", TEXT, "--answer", "1846"])
    header, first, *_ = capsys.readouterr().out.splitlines()
    assert header.split() == ["QUESTION", "ANSWER", "OFFSETS", "SENTENCE"]
    assert f"{TEXT.index('1846')}-" in first


def run_command(model, *arguments):
    main(["ask", *map(str, [model, *arguments])])


def test_an_existing_output_is_replaced_only_on_request(model, save):
    output = save("out.jsonl", "mine")
    arguments = ["--passage", TEXT, "--answer", "1846", "--output", output]
    with pytest.raises(SystemExit, match="exists"):
        run_command(model, *arguments)
    with pytest.raises(AskmillError, match="exists"):
        write_questions([], output)
    assert output.read_text() == "mine"
    run_command(model, *arguments, "--overwrite")
    assert json.loads(output.read_text())["answer"] == "1846"


def test_a_directory_is_never_replaced(tmp_path, save):
    (tmp_path / "set.parquet").mkdir()
    part = save("set.parquet/part-0", "mine")
    with pytest.raises(AskmillError, match="is a directory"):
        write_questions([], part.parent, overwrite=True)
    assert part.exists()


@pytest.mark.parametrize(
    "options", [["--count", 2], ["--answer", "tarvik", "--answer", "Ida Holm"]]
)
@pytest.mark.usefixtures("asker")
def test_every_file_is_asked_about(model, save, tmp_path, options):
    first = save("a.txt", "The firm was founded by Ida\nHolm in 1902.")
    second, output = save("b.txt", "The old ferry carried wool to Tarvik."), tmp_path / "out.jsonl"
    run_command(model, "--file", first, "--file", second, "--output", output, *options)
    rows = [*map(json.loads, output.read_text().splitlines())]
    expected = [(str(first), "Ida\nHolm"), (str(second), "Tarvik")]
    assert [(row["file"], row["answer"]) for row in rows] == expected


@pytest.mark.usefixtures("asker")
def test_an_empty_file_is_reported_and_a_latin_1_name_is_escaped(model, save, capsys):
    files = [save("caf\udce9.txt", TEXT), save("empty.txt", ""), save("b.txt", TEXT)]
    output = files[0].with_name("out.jsonl")
    run_command(model, *(f"--file={file}" for file in files), "--count", 3, "--output", output)
    assert "empty.txt gave no question" in capsys.readouterr().err
    assert json.loads(output.read_text().splitlines()[0])["file"].endswith(r"caf\xe9.txt")


def test_a_variant_stands_for_its_first_seed(tmp_path):
    for seed in (2, 10):
        reads = VERSION_1_DEFAULTS | {"seed": seed}
        save_question_model(tiny.build_model("t5"), tmp_path / f"seed-{seed}", reads)
    assert load_model(tmp_path, "squad", passages.DECODING)[1]["seed"] == 2
    (tmp_path / "seeds.json").write_text("[10, 2]")
    assert load_model(tmp_path, "squad", passages.DECODING)[1]["seed"] == 10


def test_text_that_is_left_out_is_reported(asker, caplog):
    assert asker.ask(f"{TEXT}\n\n{'and the mill ' * 200}")
    assert f"Skipped characters {len(TEXT) + 2} to" in caplog.text


def test_german_text_is_refused_at_any_count(asker):
    with pytest.raises(AskmillError, match="not English"):
        asker.ask("Ada Brenn gründete 1846 die Zunft. Die Stadt liegt an einem Fluss.", count=3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda asker: asker.ask([TEXT]), "text must be of type str, not list"),
        (lambda asker: asker.ask("caf\udce9"), "text is not valid UTF-8 at character 3"),
        (lambda asker: asker.ask(TEXT, 3), "answers must be a list"),
        (lambda asker: asker.ask(TEXT, [1846]), r"answers\[0\]: the answer must be a str"),
        (lambda asker: asker.ask(TEXT, [(0, 2.5)]), r"answers\[0\]: the offsets"),
        (lambda asker: asker.ask(TEXT, count="3"), "count must be of type"),
        (lambda asker: asker.ask(TEXT, count=0), "count must be at least 1"),
        (lambda asker: asker.ask_many([TEXT]), r"pairs\[0\] must be a list or tuple"),
        (lambda asker: asker.ask_many([(None, "a")]), r"text of pairs\[0\] must be of type str"),
        (lambda _: PassageAsker(7), "model must be a path"),
        (lambda _: Fact("Oss", "founded", 1846), r"Fact\.object must be of type str"),
    ],
)
def test_a_wrong_argument_is_named(asker, call, message):
    with pytest.raises(AskmillError, match=message):
        call(asker)


def test_a_bad_pair_is_named_before_any_is_decoded(asker, monkeypatch):
    monkeypatch.setattr(passages, "generate_questions", None)
    with pytest.raises(AskmillError, match=r"pairs\[600\]: the answer 'Oss' is not in the text"):
        asker.ask_many([(TEXT, "1846")] * 600 + [(TEXT, "Oss")])


def test_a_terminal_gets_no_control_characters(capsys):
    print_questions([{"question": "\x1b[2JWhy?", "answer": "a"}])
    assert capsys.readouterr().out.split() == ["QUESTION", "ANSWER", "[2JWhy?", "a"]


def test_a_model_of_the_other_track_is_refused(model):
    with pytest.raises(AskmillError, match="no model that asks about facts"):
        FactAsker(model)


def test_an_answers_span_is_in_order_and_inside_the_passage():
    starts, ends = torch.tensor([[9.0, 0, 5, 1]]), torch.tensor([[9.0, 4, 0, 1]])
    assert find_best_spans(starts, ends, torch.tensor([[False, True, True, True]])) == [(2, 3)]
    assert compute_overlap_f1("The old ferry.", "ferry") == pytest.approx(2 / 3)


@pytest.mark.slow
def test_the_check_drops_a_question_that_has_another_answer(model, monkeypatch):
    name = "distilbert/distilbert-base-cased-distilled-squad"
    question = "When was the guild founded?"
    monkeypatch.setattr(passages, "generate_questions", lambda _, rows, __: [question] * len(rows))
    rows = PassageAsker(model, check=name).ask(TEXT, ["Tarvik", "1846"])
    assert [row["answer"] for row in rows] == ["1846"]
    examples = [rows[0], rows[0] | {"answer": "Tarvik"}]
    assert Answerer(name).score_questions(examples, [question] * 2) == {"exact_match": 50, "f1": 50}
