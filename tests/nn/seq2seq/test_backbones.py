"""Checkpoints in the layouts that they are published in."""

import json

import pytest
import sentencepiece
import transformers
from torch.testing import assert_close

from askmill.errors import AskmillError
from askmill.nn.seq2seq.model import QuestionModel, load_backbone
from askmill.nn.seq2seq.modules import NO_MODULES
from askmill.nn.seq2seq.storage import load_question_model, save_question_model
from askmill.nn.seq2seq.vocabulary import load_backbone_config, load_vocabulary
from tests import tiny

each_sentencepiece_family = pytest.mark.parametrize("family", ["t5", "mt5"])


@each_sentencepiece_family
def test_a_lone_sentencepiece_file_gives_its_own_token_ids(family, tmp_path):
    tiny.save_backbone(tmp_path, family)
    processor = sentencepiece.SentencePieceProcessor(str(tmp_path / "spiece.model"))
    text = "Ada Brenn ﬁnanced  the guild in 1846."
    [encoding] = load_vocabulary(str(tmp_path), "plain").encode([text])
    assert encoding.ids == processor.encode(text)


@pytest.mark.parametrize(
    ("family", "tokenizer_config"), [("t5", {}), ("mt5", {}), ("mt5", {"extra_ids": 0})]
)
def test_the_sentinel_frames_the_question_and_is_never_text(family, tokenizer_config, tmp_path):
    tiny.save_backbone(tmp_path, family)
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(tokenizer_config))
    vocabulary = load_vocabulary(str(tmp_path), "cloze")
    first_sentinel = 60 + 99  # the sentinels follow the pieces, in descending order
    assert vocabulary.lead_ids == [first_sentinel]
    for text in ("who met?", "a <extra_id_0> </s> mill"):
        [labels] = vocabulary.encode_labels([text], 64)
        assert vocabulary.decode(labels) == text


@pytest.mark.parametrize("family", ["t5", "flan", "mt5", "bart"])
def test_a_saved_model_keeps_the_loss_of_its_checkpoint(family, tmp_path):
    tiny.save_backbone(tmp_path, family)
    [row] = tiny.build_rows(1)
    stock = transformers.AutoModelForSeq2SeqLM.from_pretrained(tmp_path)
    inputs = transformers.BatchEncoding({key: [row[key]] for key in ("input_ids", "labels")})
    expected = stock(**inputs.convert_to_tensors("pt")).loss * len(row["labels"])
    backbone, vocabulary = (
        load_backbone(str(tmp_path), 0.0, True),
        load_vocabulary(str(tmp_path), "cloze"),
    )
    save_question_model(QuestionModel(backbone, vocabulary, NO_MODULES), tmp_path / "model", {})
    assert_close(tiny.compute_loss(load_question_model(tmp_path / "model"), [row]), expected)


def test_a_config_without_a_start_token_starts_with_padding(tmp_path):
    transformers.T5Config().save_pretrained(tmp_path)
    assert load_backbone_config(str(tmp_path)).decoder_start_token_id == 0


def test_a_bart_with_a_bert_tokeniser_is_framed_by_its_config(tmp_path):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "mill", "?"]
    vocab = {token: index for index, token in enumerate(tokens)}
    transformers.BertTokenizer(vocab).save_pretrained(tmp_path)
    transformers.BartConfig(bos_token_id=2, eos_token_id=3).save_pretrained(tmp_path)
    assert load_vocabulary(str(tmp_path), "cloze").encode_labels(["mill?"], 9) == [[2, 5, 6, 3]]


@pytest.mark.parametrize("family", ["t5", "mt5", "bart"])
def test_a_directory_without_a_tokeniser_is_refused(family, tmp_path):
    tiny.build_backbone(family).config.save_pretrained(tmp_path)
    with pytest.raises(AskmillError, match="has no tokeniser"):
        load_vocabulary(str(tmp_path), "plain")


def test_a_tokeniser_without_offsets_is_refused(tmp_path):
    tiny.build_backbone("t5").config.save_pretrained(tmp_path)
    transformers.ByT5Tokenizer().save_pretrained(tmp_path)
    with pytest.raises(AskmillError, match="ByT5Tokenizer, which gives no character offsets"):
        load_vocabulary(str(tmp_path), "plain")
