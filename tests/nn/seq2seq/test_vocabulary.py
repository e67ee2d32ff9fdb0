import pytest
import transformers

from askmill.errors import AskmillError
from askmill.nn.seq2seq.vocabulary import load_vocabulary
from tests import tiny

SPELLED = "Stop at </s> or <pad>, <s>, <extra_id_0> and [SEP] here."


@pytest.fixture
def prophetnet(tmp_path):
    pieces = ["[", "]", "sep", "mill", "##s", "cafe", "?"]
    pieces += [*"us'-.,()\"$25", "000"]
    tiny.save_prophetnet(tmp_path, pieces)
    return str(tmp_path)


@pytest.mark.parametrize("backbone", ["google-t5/t5-small", "facebook/bart-base"])
def test_labels_are_framed_as_the_backbone_frames_them(backbone):
    text = "Who built the café in 1846?"
    stock = transformers.AutoTokenizer.from_pretrained(backbone)
    assert load_vocabulary(backbone, "plain").encode_labels([text], 64) == [
        stock(text_target=text).input_ids
    ]


@pytest.mark.parametrize("backbone", ["google-t5/t5-small", "facebook/bart-base"])
def test_a_spelled_special_token_stays_text(backbone):
    stock = transformers.AutoTokenizer.from_pretrained(backbone)
    [encoding] = load_vocabulary(backbone, "plain").encode([SPELLED])
    assert not set(encoding.ids) & (set(stock.all_special_ids) - {stock.unk_token_id})


def test_prophetnet_gets_its_own_ids_with_offsets(prophetnet):
    stock, vocabulary = (
        transformers.AutoTokenizer.from_pretrained(prophetnet),
        load_vocabulary(prophetnet, "plain"),
    )
    assert vocabulary.encode_labels(["Café mills?"], 64) == [stock("Café mills?").input_ids]
    assert vocabulary.encode(["Café mills"])[0].offsets == [(0, 4), (5, 9), (9, 10)]
    assert vocabulary.end_id not in vocabulary.encode([SPELLED])[0].ids


def test_word_piece_text_gets_its_punctuation_back(prophetnet):
    vocabulary = load_vocabulary(prophetnet, "plain")
    text = "cafe's 2,000-mill u.s. mills' \"cafe\" ($2.5)?"
    assert vocabulary.decode(vocabulary.encode_labels([text], 64)[0]) == text


def test_inputs_longer_than_the_backbone_reads_are_refused(prophetnet):
    with pytest.raises(AskmillError, match="reads 64 at most"):
        load_vocabulary(prophetnet, "plain", 512)


@pytest.mark.parametrize(
    ("backbone", "framed", "question"),
    [
        (
            "google-t5/t5-small",
            "question:<extra_id_0> answer: Oss context:",
            "<extra_id_0> Why?</s>",
        ),
        ("facebook/bart-base", "<s>question:<mask>answer:Osscontext:", "<s>Why?</s>"),
    ],
)
def test_the_cloze_prompt_leaves_a_blank_for_the_question(backbone, framed, question):
    vocabulary = load_vocabulary(backbone, "cloze")
    prefix, [labels] = (
        vocabulary.build_input_prefix(vocabulary.encode(["Oss"])[0].ids),
        vocabulary.encode_labels(["Why?"], 9),
    )
    assert vocabulary.tokenizer.decode(prefix, skip_special_tokens=False) == framed
    assert vocabulary.tokenizer.decode(labels, skip_special_tokens=False) == question
    assert vocabulary.decode(labels) == "Why?"
