"""Random causal language models with one token a character."""

import string

import torch
import transformers
from tokenizers import Regex, Tokenizer, decoders, pre_tokenizers
from tokenizers.models import WordLevel

CHAT_TEMPLATE = (
    "{% for message in messages %}<{{ message.role }}>{{ message.content }}\n{% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)
TOKENS = ["[UNK]", "[END]", *string.ascii_letters, *string.digits, *" \n?.,:<>"]


def build_tokenizer(chat_template=None):
    tokenizer = Tokenizer(WordLevel({token: index for index, token in enumerate(TOKENS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r"[\s\S]"), "isolated")
    tokenizer.decoder = decoders.Fuse()
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        unk_token="[UNK]",
        eos_token="[END]",
        chat_template=chat_template,
    )


def build_causal_model(family="llama"):
    """GPT-2 has absolute positions, Llama rotary ones, and Mistral a sliding window too."""
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(TOKENS),
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        num_key_value_heads=2,
        max_position_embeddings=2048,
        initializer_range=0.3,
        bos_token_id=None,
        eos_token_id=1,
        **({"sliding_window": 12} if family == "mistral" else {}),
    )
    return transformers.AutoModelForCausalLM.from_config(config).eval()


def save_causal_model(directory):
    build_causal_model().save_pretrained(directory)
    build_tokenizer(CHAT_TEMPLATE).save_pretrained(directory)
    return str(directory)
