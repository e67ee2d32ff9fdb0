"""Examples as token ids, answer spans and sparse masks."""

import os
from collections import defaultdict

from tqdm import tqdm

from askmill.config.params import Params
from askmill.nn.seq2seq.vocabulary import load_vocabulary
from askmill.passages.encoding import Encoder, build_mask_groups
from askmill.project.stage import run_stage
from askmill.project.tables import read_table, write_table
from askmill.runtime.counts import Counts
from askmill.runtime.imports import hide_modules
from askmill.squad.tables import EXAMPLES, KEY_SENTENCES, TENSORS, TRIPLES


def main(params: Params) -> Counts:
    if not (examples := read_table(EXAMPLES)):  # the run that switches the track off
        return Counts(0, write_table(TENSORS, []))
    os.environ["TRANSFORMERS_NO_ADVISORY_WARNINGS"] = "1"  # about PyTorch's absence
    with hide_modules("torch"):
        vocabulary = load_vocabulary(
            params.squad.backbone, params.squad.prompt, params.squad.max_tokens
        )
    encoder = Encoder(
        vocabulary,
        params.squad.max_tokens,
        params.squad.context_tokens,
        params.squad.max_question_tokens,
    )
    sentences = {row["id"]: row for row in read_table(KEY_SENTENCES, "id", "start", "end")}
    triples = defaultdict(list)
    for triple in read_table(TRIPLES):
        triples[triple["id"]].append(triple)
    groups = {
        key: build_mask_groups(sentence, triples[key], params.squad.relations)
        for key, sentence in sentences.items()
    }
    rows = encoder.encode_examples(examples, sentences, groups)
    kept = write_table(TENSORS, tqdm(rows, "Encoding", len(examples), disable=None))
    truncated = sum(row["truncated"] for row in read_table(TENSORS, "truncated"))
    return Counts(len(examples), kept, notes={"truncated": truncated})


if __name__ == "__main__":
    run_stage(main)
