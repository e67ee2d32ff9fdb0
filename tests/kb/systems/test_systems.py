import math
import zipfile
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st

from askmill.config.params import Network, WordVectors
from askmill.config.selection import select_params
from askmill.errors import AskmillError
from askmill.kb.systems.bm25 import Bm25Index
from askmill.kb.systems.fact_vectors import index_facts, load_fact_vectors, save_transe
from askmill.kb.systems.interface import Run, import_system
from askmill.kb.systems.network import AdditiveAttention
from askmill.kb.systems.network_system import NetworkSystem, build_vocabulary
from askmill.kb.systems.pretrained import sample_per_predicate, verbalize_fact
from askmill.kb.systems.recipes import RECIPES
from askmill.kb.systems.transe import (
    TransE,
    compute_filtered_hits_at_10,
    hold_out_facts,
    train_transe,
)
from askmill.kb.systems.word_vectors import copy_word_vectors
from askmill.nn.training.loop import Trainer
from tests import tiny

SIZES = Network(vocabulary_size=100, word_size=16, context_size=16, decoder_size=32)


def build_example(verb, object_type, index=0):
    return {
        **{"id": f"{verb}{index}", "split": "test", "subject_name": "Oss"},
        **{"subject": f"s{verb}", "predicate": verb, "object": f"o{verb}"},
        **{"predicate_context": f"[O] {verb} [S]", "predicate_context_copy": "[O] [C1_VERB] [S]"},
        **{"subject_type": "thing", "subject_type_copy": "[C2_NOUN]"},
        **{"object_type": object_type, "object_type_copy": "[C3_NOUN]"},
        "question_placeholder": f"which {object_type} {verb} [S] ?",
        "question_type_copy": f"which [C3_NOUN] {verb} [S] ?",
        "question_copy": "which [C3_NOUN] [C1_VERB] [S] ?",
    }


TRAIN = [
    build_example(*pair, n) for pair in [("wrote", "author"), ("built", "mason")] for n in range(4)
]


@pytest.fixture
def transe(tmp_path):
    torch.manual_seed(0)
    _, names = index_facts(pa.Table.from_pylist(TRAIN))
    save_transe(TransE(4, 2, 8), names, tmp_path / "transe")
    return tmp_path / "transe"


def test_transe_learns_to_rank_held_out_facts(params, tmp_path):
    torch.manual_seed(0)
    # Each of 300 people has the same one of 30 towns under four predicates.
    facts = torch.tensor([[30 + person, p, person % 30] for person in range(300) for p in range(4)])
    train, held_out = hold_out_facts(facts, 50)
    model = TransE(330, 4, params.kb.transe.dimension)
    assert (len(train), len(held_out)) == (1150, 50)
    assert compute_filtered_hits_at_10(model, held_out, facts) < 0.2
    train_transe(
        model, train, params.kb.transe.model_copy(update={"epochs": 30}), tmp_path / "state"
    )
    assert compute_filtered_hits_at_10(model, held_out, facts) > 0.8


@pytest.mark.parametrize("system", ["select", "r_transe", "r_transe_copy", "ir", "bm25"])
def test_a_baseline_retrieves_the_matching_question(system, params, transe, tmp_path):
    recipe, examples = RECIPES[system], [TRAIN[-1], TRAIN[0]]
    declared_params = select_params(params.kb, recipe.method.generation_keys)
    run = Run(system, "predicate", declared_params, tmp_path / "model", transe)
    import_system(system).train_model(run, TRAIN, [], tmp_path / "checkpoint")
    outputs = import_system(system).generate_outputs(run, examples)
    questions = [row["prediction"] for row in map(recipe.build_prediction, examples, outputs)]
    assert questions == ["which mason built Oss?", "which author wrote Oss?"]


@given(
    documents=st.lists(st.lists(st.sampled_from("abcd"), min_size=1), min_size=1),
    query=st.lists(st.sampled_from("abcde")),
)
def test_bm25_scores_follow_lucenes_formula(documents, query):
    mean_length = np.mean([*map(len, documents)])

    def score_term(term, document):
        document_count = sum(term in other for other in documents)
        idf = math.log(1 + (len(documents) - document_count + 0.5) / (document_count + 0.5))
        frequency = document.count(term)
        return idf * frequency * 2.2 / (frequency + 0.3 + 0.9 * len(document) / mean_length)

    expected = [sum(score_term(term, document) for term in query) for document in documents]
    assert Bm25Index(documents).score_documents(query).tolist() == pytest.approx(expected)


def test_attention_matches_a_worked_example():
    attention = AdditiveAttention(1, 1)
    for parameter in attention.parameters():
        torch.nn.init.ones_(parameter)
    memory = attention.build_memory(
        torch.tensor([[[1.0], [-2.0], [9.0]]]), torch.tensor([[True, True, False]])
    )
    # The scores are tanh(1 + 1 + 1) and tanh(1 - 2 + 1), and the third item is padding.
    weight = 1 / (1 + math.exp(-math.tanh(3)))
    assert attention(torch.ones(1, 1), memory).item() == pytest.approx(weight - 2 * (1 - weight))


@pytest.mark.parametrize(
    ("system", "verb", "unseen_question"),
    [
        ("encoder_decoder", "cast", "which author wrote Oss?"),
        ("context_type_copy", "wrote", "which smith wrote Oss?"),
        ("context_copy", "cast", "which smith cast Oss?"),
    ],
)
def test_a_saved_network_asks_with_the_words_that_it_may_copy(
    system, verb, unseen_question, transe, tmp_path
):
    model = NetworkSystem(system, build_vocabulary(TRAIN, system, 100), SIZES, 8)
    facts = load_fact_vectors(transe, TRAIN)
    rows = model.build_training_rows(TRAIN, facts)
    training = tiny.TRAINING.model_copy(update={"epochs": 25, "batch_size": 8, "rate": 0.03})
    Trainer(model.network, training, 0, tmp_path / "state").fit(rows, rows)
    model.save(tmp_path / "model")
    examples = [build_example(verb, "smith"), TRAIN[-1]]
    outputs = NetworkSystem.load(tmp_path / "model").generate_tokens(
        examples, facts[[0, -1]], tiny.DECODING
    )
    questions = [row["prediction"] for row in map(model.recipe.build_prediction, examples, outputs)]
    assert questions == [unseen_question, "which mason built Oss?"]


def test_a_rows_loss_does_not_depend_on_its_batch(transe):
    longer = TRAIN[0] | {"object_type": "author mason author", "question_placeholder": "which ?"}
    examples = [longer, TRAIN[-1]]
    model = NetworkSystem("context", build_vocabulary(TRAIN, "context", 100), SIZES, 8)
    rows = model.build_training_rows(examples, load_fact_vectors(transe, examples))
    summed_loss = sum(tiny.compute_loss(model.network, [row]) for row in rows)
    torch.testing.assert_close(tiny.compute_loss(model.network, rows), summed_loss)


GLOVE = "the 9 9\n. . . 1 1\nmill 0.5 -1\n"


def build_source(directory, file=None, spacy_model=None):
    return WordVectors(dir=directory, file=file, spacy_model=spacy_model)


@pytest.mark.parametrize("source", ["glove.txt", "glove.zip"])
def test_glove_fills_the_words_that_it_has(save, tmp_path, source):
    save("glove.txt", GLOVE)
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("glove.6B.1d.txt", "mill 7\n")
        archive.writestr("glove.6B.2d.txt", GLOVE)
    embeddings = torch.zeros(2, 2)
    assert copy_word_vectors(build_source(tmp_path, source), {".": 0, "mill": 1}, embeddings) == 1
    assert embeddings.tolist() == [[0, 0], [0.5, -1]]
    with pytest.raises(AskmillError, match=rf"{source}.*word_size"):
        copy_word_vectors(build_source(tmp_path, source), {"mill": 0}, torch.zeros(1, 3))


def test_a_spacy_pipeline_fills_the_words_that_it_has(tmp_path):
    nlp = spacy.blank("en")
    nlp.vocab.set_vector("mill", np.array([3, -3], "float32"))
    nlp.to_disk(tmp_path)
    source, embeddings = build_source(tmp_path, spacy_model=str(tmp_path)), torch.zeros(2, 2)
    assert copy_word_vectors(source, {"oss": 0, "mill": 1}, embeddings) == 1
    assert embeddings.sign().tolist() == [[0, 0], [1, -1]]
    with pytest.raises(AskmillError, match="vectors of 2 numbers"):
        copy_word_vectors(source, {"mill": 0}, torch.zeros(1, 3))


def test_the_pretrained_system_reads_the_mined_context_and_its_ablation_does_not():
    fact = build_example("wrote", "author") | {
        "predicate": "book.work.author",
        "predicate_label": "author",
    }
    label = "X is a thing. book, work: author."
    assert verbalize_fact(fact, RECIPES["pretrained_label"]) == label
    assert verbalize_fact(fact, RECIPES["pretrained"]) == f"{label} author wrote X."


def test_the_pretrained_system_trains_on_a_few_named_questions_of_each_predicate():
    rows = [row | {"subject_mention": row["id"] != "wrote0" and "oss"} for row in TRAIN]
    rejected = Counter()
    sample = sample_per_predicate(rows, 3, 0, rejected)
    assert rejected == {"subject_not_in_question": 1, "not_sampled": 1}
    assert Counter(row["predicate"] for row in sample) == {"wrote": 3, "built": 3}
    assert all(row["subject_mention"] for row in sample)
