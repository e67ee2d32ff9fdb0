"""The real backbone classes at a size that trains in seconds."""

import io
import json
import random

import sentencepiece
import torch
import transformers
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from tokenizers import Tokenizer, pre_tokenizers, trainers
from tokenizers.models import BPE, WordLevel

from askmill.config.params import Decoding, Structure, Training
from askmill.nn.seq2seq.dropout import replace_dropout
from askmill.nn.seq2seq.model import QuestionModel
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.vocabulary import Vocabulary

SIZE, END = 40, 1
FAMILIES = ["t5", "mt5", "bart", "prophetnet"]
TEXT = (
    "Tarvik is a port on the river, and its old ferry carried wool to the mills of the north. "
    "Ada Brenn founded its guild in 1846. It had 300 members, who met each week at the quay. "
    "question: answer: context: X is a singer born in a town? </s> <extra_id_0> <mask>"
)
DECODING = Decoding(beams=3, max_tokens=8, length_penalty=1.0, no_repeat_ngram=0)
TRAINING = Training(
    epochs=2,
    batch_size=4,
    accumulation=1,
    optimizer="adamw",
    rate=0.005,
    schedule="linear",
    warmup_steps=1,
    weight_decay=0.0,
    clip_norm=1.0,
    label_smoothing=0.0,
    dropout=0.0,
    validations_per_epoch=1,
    patience=1000,
)


def build_backbone(family, dropout=0.0, **overrides):
    torch.manual_seed(0)
    ids = dict(vocab_size=SIZE, pad_token_id=0, eos_token_id=END, decoder_start_token_id=2)
    ids |= overrides
    rates = dict(dropout=dropout, attention_dropout=dropout, activation_dropout=dropout)
    wide = dict(encoder_ffn_dim=64, decoder_ffn_dim=64, init_std=0.2, **rates, **ids)
    if family in ("t5", "mt5"):
        sizes = dict(d_model=32, d_kv=8, d_ff=64, num_layers=2, num_heads=4)
        config = transformers.AutoConfig.for_model(family, dropout_rate=dropout, **sizes, **ids)
    elif family == "bart":
        sizes = {f"{side}_layers": 2 for side in ("encoder", "decoder")}
        sizes |= {f"{side}_attention_heads": 4 for side in ("encoder", "decoder")}
        config = transformers.BartConfig(d_model=32, forced_eos_token_id=None, **sizes, **wide)
    else:
        sizes = {f"num_{side}_layers": 2 for side in ("encoder", "decoder")}
        sizes |= {f"num_{side}_attention_heads": 4 for side in ("encoder", "decoder")}
        config = transformers.ProphetNetConfig(
            hidden_size=32, max_position_embeddings=64, **sizes, **wide
        )
    return transformers.AutoModelForSeq2SeqLM.from_config(config).eval()


def build_model(family, variant="both", mask_sum="gated", dropout=0.0):
    stock = build_backbone(family, dropout)
    stock.set_attn_implementation("eager")  # as load_backbone does
    replace_dropout(stock)
    structure = Structure(
        localness_layers=[0], mask_layers="all", mask_sum=mask_sum, rate_factor=1.0
    )
    tokenizer = Tokenizer(WordLevel({f"w{index}": index for index in range(SIZE)}, "w3"))
    modules = Modules.from_variant(variant, structure, 2)
    return QuestionModel(stock, Vocabulary(tokenizer, [], END, [], [END]), modules).eval()


def build_rows(count=8, seed=0):
    rng = random.Random(seed)
    return [
        {
            "input_ids": [*rng.choices(range(4, SIZE), k=rng.randint(6, 14)), END],
            "labels": [*rng.choices(range(4, SIZE), k=rng.randint(2, 5)), END],
            "answer_first": 3,
            "answer_last": 4,
            "mask_rows": [2, 4, 4, 5][: 4 * (index % 3 > 0)],
            "mask_columns": [4, 2, 5, 4][: 4 * (index % 3 > 0)],
        }
        for index in range(count)
    ]


def compute_loss(model, rows, **options):
    device = next(model.parameters()).device
    return model(*(tensor.to(device) for tensor in model.collate(rows)), **options)


def save_prophetnet(directory, pieces):
    """A backbone directory whose tokeniser has these word pieces."""
    special = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]", "[X_SEP]"]
    (directory / "pieces").write_text("\n".join([*special, *pieces]) + "\n")
    transformers.ProphetNetTokenizer(directory / "pieces").save_pretrained(directory)
    build_backbone("prophetnet").save_pretrained(directory)


def save_sentencepiece_backbone(directory, family):
    """A T5 or mT5 directory whose tokeniser is only a spiece.model, laid out as the real ones are.

    T5's has no sentinels. mT5's ends with them, and its output layer is not tied.
    """
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(TEXT.replace("</s>", "< / s >").split(". ")),
        model_writer=(file := io.BytesIO()),
        **dict(vocab_size=60, pad_id=0, eos_id=END, unk_id=2, bos_id=-1, minloglevel=2),
    )
    proto = ModelProto.FromString(file.getvalue())
    for index in reversed(range(100 if family == "mt5" else 0)):
        proto.pieces.add(piece=f"▁<extra_id_{index}>", score=0.0)
    backbone = build_backbone(family, vocab_size=168, decoder_start_token_id=0)
    if family == "mt5":
        backbone.lm_head.weight = torch.nn.Parameter(torch.randn_like(backbone.lm_head.weight))
    backbone.save_pretrained(directory)
    (directory / "spiece.model").write_bytes(proto.SerializeToString())


def save_bart(directory):
    """A BART directory whose tokeniser is a vocab.json and a merges.txt."""
    tokenizer = Tokenizer(BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    trainer = trainers.BpeTrainer(vocab_size=100, special_tokens=special, show_progress=False)
    tokenizer.train_from_iterator([TEXT], trainer)
    ids = dict(bos_token_id=0, pad_token_id=1, eos_token_id=2)
    build_backbone("bart", vocab_size=tokenizer.get_vocab_size(), **ids).save_pretrained(directory)
    tokenizer.model.save(str(directory))


def save_backbone(directory, family):
    """`flan` is a T5 with a gated feed-forward layer and an output layer of its own."""
    if family == "bart":
        return save_bart(directory)
    save_sentencepiece_backbone(directory, "mt5" if family == "flan" else family)
    if family == "flan":
        config = json.loads((directory / "config.json").read_text())
        config |= {"model_type": "t5", "tie_word_embeddings": False}
        (directory / "config.json").write_text(json.dumps(config))
