import random

import pytest
import torch

from askmill.errors import AskmillError
from askmill.nn import causal
from askmill.nn.causal import complete_questions, extract_question, load_causal_model
from tests import tiny
from tests.tiny_causal import TOKENS, build_causal_model, build_tokenizer


@pytest.mark.parametrize("prefix_length", [0, 9])
@pytest.mark.parametrize("family", ["gpt2", "llama", "mistral"])
def test_batches_give_the_questions_of_stock_greedy_decoding(family, prefix_length, monkeypatch):
    monkeypatch.setattr(causal, "MAX_ROWS_PER_BATCH", 5)
    model, tokenizer, rng = build_causal_model(family), build_tokenizer(), random.Random(0)
    prefix, *suffixes = (
        rng.choices(range(2, len(TOKENS)), k=length) for length in (prefix_length, *range(1, 13))
    )
    prompts = [prefix + suffix for suffix in rng.sample(suffixes, len(suffixes))]
    expected = []
    for prompt in prompts:
        output = model.generate(torch.tensor([prompt]), max_new_tokens=20, do_sample=False)
        text = tokenizer.decode(output[0, len(prompt) :], skip_special_tokens=True)
        expected.append(extract_question(text))
    assert complete_questions(model, tokenizer, prompts, 20) == expected
    assert len(set(map(len, expected))) > 1, "rows must finish at different steps"


def test_the_shared_prefix_is_encoded_once():
    model, token_counts = build_causal_model(), []
    model.get_input_embeddings().register_forward_pre_hook(
        lambda _, inputs: token_counts.append(inputs[0].numel())
    )
    complete_questions(model, build_tokenizer(), [[5] * 100 + [last] for last in (6, 7, 8)], 1)
    assert token_counts == [100, 3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" Who won? And when?", "Who won?"),
        ("\n\nname a river\nSubject: Oss?", "name a river"),
        (' "Who won?"', "Who won?"),
        (' "Emma" is by whom?', '"Emma" is by whom?'),
        (" Who is the", "Who is the"),
        ("\n", ""),
    ],
)
def test_a_question_ends_at_its_question_mark_or_line_end(text, expected):
    assert extract_question(text) == expected


def test_a_prompt_past_the_models_positions_names_the_param():
    with pytest.raises(AskmillError, match=r"2,040 tokens.*at most 2,048\. Lower prompted\.shots"):
        complete_questions(build_causal_model(), build_tokenizer(), [[5] * 2040], 20)


def test_an_encoder_decoder_is_refused(tmp_path):
    tiny.build_backbone("bart").save_pretrained(tmp_path)
    with pytest.raises(AskmillError, match="not a causal language model"):
        load_causal_model(str(tmp_path))
