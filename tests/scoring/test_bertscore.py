import pytest
import torch
import transformers

from askmill.scoring.bertscore import BertScorer, match_greedily

WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] who built the mill pier when was ?".split()


@pytest.fixture(scope="module")
def scorer(tmp_path_factory):
    directory = tmp_path_factory.mktemp("encoder")
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    transformers.set_seed(0)
    config = transformers.BertConfig(vocab_size=len(WORDS), num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(directory)
    vocabulary = {word: index for index, word in enumerate(WORDS)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(directory)
    return BertScorer(str(directory))


def test_each_scored_token_takes_its_most_similar_candidate():
    similarities = torch.tensor([[[0.2, 0.6, 0.9], [0.8, 0.1, 0.9], [1.0, 1.0, 1.0]]])
    is_used = torch.tensor([[True, True, False]])
    assert match_greedily(similarities, is_used, is_used).item() == pytest.approx(0.7)


def test_a_copy_scores_100_and_an_empty_prediction_0(scorer):
    assert (
        scorer.score_runs([(["who built the mill ?"] * 2, ["Who built the mill?", ""])])["f1"] == 50
    )


def test_a_pair_scores_the_same_in_any_batch(scorer):
    pairs = [("who built the mill ?", "who built"), ("when was the pier built ? " * 3, "the pier")]
    alone = scorer.score_runs([([reference], [prediction]) for reference, prediction in pairs])
    together = scorer.score_runs([tuple(zip(*pairs, strict=True))])
    assert together["f1"] == pytest.approx(alone["f1"], abs=0.002)
    assert together["precision"] > together["recall"]
