"""A real stanza.Pipeline, on tiny models that Stanza's own trainers make from the treebank."""

import json
import re

import pytest

from askmill.config.params import ParserParams
from askmill.errors import AskmillError
from askmill.text.parsing.parse import ROOT
from askmill.text.parsing.parser import parse_sentences
from tests.treebank import read_sentence_blocks

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stanza_parser(shared, tmp_path_factory):
    from stanza.models import parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data
    from stanza.utils.datasets.conllu_to_text import main as conllu_to_text

    resources_directory = tmp_path_factory.mktemp("stanza")
    blocks = read_sentence_blocks(shared / "ud" / "en_ewt-ud-dev.conllu.gz")
    plain = [block for block in blocks if not re.search(r"^\d+[-.]\d+\t", block, re.MULTILINE)]
    for name, part in (("train", plain), ("dev", plain[:20])):
        trees, text, labels = (
            resources_directory / f"{name}.{kind}" for kind in ("conllu", "txt", "labels")
        )
        trees.write_text("\n\n".join(part) + "\n\n")
        conllu_to_text([str(trees), str(text)])
        prepare_tokenizer_data.main(
            [str(text), str(trees), "-o", str(labels), "-m", str(resources_directory / "mwt")]
        )

    def train_processor(trainer, processor, **options):
        options |= {"lang": "en", "shorthand": "en_tiny", "seed": 0}
        options |= {"save_dir": resources_directory / "en" / processor, "save_name": "tiny.pt"}
        flags = [
            f"--{name}" + ("" if value is True else f"={value}") for name, value in options.items()
        ]
        trainer.main(flags)

    train_processor(
        tokenizer,
        "tokenize",
        **{
            "txt_file": resources_directory / "train.txt",
            "label_file": resources_directory / "train.labels",
        },
        **{
            "dev_txt_file": resources_directory / "dev.txt",
            "dev_label_file": resources_directory / "dev.labels",
        },
        **{
            "dev_conll_gold": resources_directory / "dev.conllu",
            "conll_file": resources_directory / "out.conllu",
        },
        **{
            "mwt_json_file": resources_directory / "mwt",
            "steps": 150,
            "eval_steps": 150,
            "hidden_dim": 16,
        },
        **{"lr0": 0.02, "max_seqlen": 100, "batch_size": 16},
    )
    tiny = {
        "train_file": resources_directory / "train.conllu",
        "eval_file": resources_directory / "dev.conllu",
        "lr": 0.02,
    }
    tiny |= {"no_pretrain": True, "no_char": True, "num_layers": 1, "hidden_dim": 32}
    tiny |= {"deep_biaff_hidden_dim": 16, "max_steps": 150, "eval_interval": 150, "dropout": 0.1}
    train_processor(tagger, "pos", batch_size=32, **tiny)
    train_processor(parser, "depparse", batch_size=400, no_checkpoint=True, optim="adam", **tiny)
    models = dict.fromkeys(["tokenize", "pos", "depparse"], "tiny")
    english = {"lang_name": "English", "packages": {"default": models | {"lemma": "identity"}}}
    english |= {processor: {"tiny": {}} for processor in models}
    (resources_directory / "resources.json").write_text(json.dumps({"en": english}))
    return ParserParams(backend="stanza", model=str(resources_directory / "en"))


def test_stanza_gives_one_tree_per_sentence_with_correct_offsets(stanza_parser):
    sentences = ["I love the food.", "🌋 It rained.  Roads\n\nshut."]
    parses = parse_sentences(sentences, stanza_parser)
    for sentence, parse in parses.items():
        assert "".join(sentence[word.start : word.end] for word in parse) == "".join(
            sentence.split()
        )
        assert [word.head for word in parse].count(ROOT) == 1
    subject, _, _, object_, _ = parses[sentences[0]]
    assert (subject.pos, subject.head, subject.relation) == ("PRON", 1, "nsubj")
    assert (object_.pos, object_.head, object_.relation) == ("NOUN", 1, "obj")


def test_a_directory_without_the_models_is_named(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "resources.json").write_text("{}")
    with pytest.raises(AskmillError, match="Stanza could not load"):
        parse_sentences(["It rained."], ParserParams(backend="stanza", model=str(tmp_path / "en")))
