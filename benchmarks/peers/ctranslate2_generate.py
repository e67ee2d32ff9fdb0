"""CTranslate2 in int8: `convert MODEL OUTPUT`, or `decode OUTPUT TENSORS PATIENCE`."""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq
from tokenizers import Tokenizer

TOKENS_PER_BATCH = 2048


def convert_model(model_directory, output_directory):
    import transformers
    from ctranslate2.converters import TransformersConverter
    from safetensors.torch import load_file

    config = transformers.AutoConfig.from_pretrained(model_directory)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    weights = {
        name.removeprefix("backbone.").replace(".stock.", "."): weight
        for name, weight in load_file(f"{model_directory}/weights.safetensors").items()
    }
    if unknown := model.load_state_dict(weights, strict=False).unexpected_keys:
        sys.exit(f"The stock model has no {unknown}")
    with TemporaryDirectory() as stock_directory:
        model.save_pretrained(stock_directory)
        transformers.AutoTokenizer.from_pretrained("google-t5/t5-small").save_pretrained(
            stock_directory
        )
        converter = TransformersConverter(stock_directory, copy_files=["tokenizer.json"])
        converter.convert(output_directory, quantization="int8")


def decode_test_split(directory, tensors, patience):
    # Its converters would import these, which decoding does not need.
    sys.modules.update(torch=None, transformers=None)
    from ctranslate2 import Translator

    tokenizer = Tokenizer.from_file(str(Path(directory, "tokenizer.json")))
    table = pq.read_table(tensors, columns=["input_ids"], filters=[("split", "=", "test")])
    translator = Translator(
        directory, compute_type="int8", inter_threads=os.cpu_count(), intra_threads=1
    )
    results = translator.translate_batch(
        [[*map(tokenizer.id_to_token, ids)] for ids in table["input_ids"].to_pylist()],
        max_batch_size=TOKENS_PER_BATCH,
        batch_type="tokens",
        beam_size=4,
        patience=float(patience),
        length_penalty=1.5,
        no_repeat_ngram_size=3,
        max_decoding_length=40,
    )
    sequences = [[*map(tokenizer.token_to_id, result.hypotheses[0])] for result in results]
    print(json.dumps(tokenizer.decode_batch(sequences)))


command, *arguments = sys.argv[1:]
{"convert": convert_model, "decode": decode_test_split}[command](*arguments)
