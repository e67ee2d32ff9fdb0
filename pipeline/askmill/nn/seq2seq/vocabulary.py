"""A backbone's subword tokeniser, with offsets, and the tokens that frame its input and output."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tokenizers import Encoding, Tokenizer, models

from askmill.config.params import Prompt
from askmill.errors import AskmillError
from askmill.io.files import read_text
from askmill.nn import hub
from askmill.nn.seq2seq.families import FAMILIES
from askmill.text.detokenize import detokenize

PROMPT_FIELDS = ("lead_ids", "end_id", "before_answer", "before_context")
UNKNOWN_TOKENS, UNKNOWN_MARKER = ("<unk>", "[UNK]"), "\N{REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class Vocabulary:
    tokenizer: Tokenizer
    lead_ids: list[int]  # before a question
    end_id: int
    before_answer: list[int]
    before_context: list[int]

    def __post_init__(self) -> None:
        # A passage that spells out a special token holds text, not that token.
        self.tokenizer.encode_special_tokens = True

    @cached_property
    def _special_tokens(self) -> dict[int, str]:
        added = self.tokenizer.get_added_tokens_decoder()
        return {index: token.content for index, token in added.items() if token.special}

    def encode(self, texts: list[str]) -> list[Encoding]:
        return list(self.tokenizer.encode_batch(texts, add_special_tokens=False))

    def build_input_prefix(self, answer_ids: list[int]) -> list[int]:
        """What stands before the context in the encoder's input."""
        return [*self.before_answer, *answer_ids, *self.before_context]

    def encode_labels(self, texts: list[str], max_tokens: int) -> list[list[int]]:
        token_budget = max_tokens - len(self.lead_ids) - 1
        return [
            [*self.lead_ids, *text.ids[:token_budget], self.end_id] for text in self.encode(texts)
        ]

    def decode(self, ids: list[int]) -> str:
        """The text without special tokens, but with UNKNOWN_MARKER for each unknown token."""
        special = self._special_tokens
        kept = [token for token in ids if token not in special or special[token] in UNKNOWN_TOKENS]
        text = " ".join(self.tokenizer.decode(kept, skip_special_tokens=False).split())
        for token in special.keys() & kept:
            text = text.replace(special[token], UNKNOWN_MARKER)
        # WordPiece forgets which punctuation touched its words, and scores would count the splits.
        return detokenize(text) if isinstance(self.tokenizer.model, models.WordPiece) else text


def read_vocabulary(model_directory: Path, manifest: dict[str, Any]) -> Vocabulary:
    tokenizer = Tokenizer.from_str(read_text(model_directory / "tokenizer.json"))
    return Vocabulary(tokenizer, **{name: manifest[name] for name in PROMPT_FIELDS})


def load_backbone_config(backbone: str) -> Any:
    from transformers import AutoConfig

    config = hub.load_from_hub(AutoConfig, backbone, hub.CONFIG)
    if config.model_type not in FAMILIES:
        raise AskmillError(f"{backbone} is a {config.model_type} model, not one of {[*FAMILIES]}.")
    if getattr(config, "decoder_start_token_id", None) is None:  # some T5 checkpoints omit it
        config.decoder_start_token_id = config.pad_token_id
    return config


def load_vocabulary(backbone: str, prompt: Prompt, max_tokens: int = 0) -> Vocabulary:
    """`max_tokens` is the longest input that the backbone will be given."""
    from transformers import AutoTokenizer

    config = load_backbone_config(backbone)
    family = FAMILIES[config.model_type]
    positions = getattr(config, "max_position_embeddings", max_tokens)
    if max_tokens > positions:
        raise AskmillError(f"max_tokens is {max_tokens}, but {backbone} reads {positions} at most.")
    stock = hub.load_from_hub(AutoTokenizer, backbone, hub.TOKENIZER)
    # Without any file, transformers builds a tokeniser of the special tokens and a space.
    if len(stock) <= len(stock.all_special_tokens) + 1:
        raise AskmillError(f"{backbone} has no tokeniser: add its tokenizer.json or spiece.model.")
    tokenizer = family.build_tokenizer(stock)

    def get_token_id(name: str) -> int:
        """Some BART checkpoints have BERT's tokeniser, which names no start or end token."""
        token_id = getattr(stock, name)
        return int(getattr(config, name) if token_id is None else token_id)

    start = [get_token_id("bos_token_id")] if family.has_start_token else []
    end = get_token_id(family.end_token_attribute)
    if prompt == "plain":
        return Vocabulary(tokenizer, start, end, start, [end])
    # The question fills a masked span, which is the task that these backbones were pretrained on.
    token_ids = stock.get_vocab()
    candidates = (token_ids.get(token) for token in family.sentinel_tokens or [stock.mask_token])
    mask_id = next((index for index in candidates if index in range(config.vocab_size)), None)
    if mask_id is None:
        raise AskmillError(f"{backbone} has no mask token, so set squad.prompt to plain.")
    question, answer, context = (
        tokenizer.encode(cue, add_special_tokens=False).ids
        for cue in ("question:", "answer:", "context:")
    )
    lead = [mask_id] if family.sentinel_tokens else start
    return Vocabulary(tokenizer, lead, end, [*start, *question, mask_id, *answer], context)
