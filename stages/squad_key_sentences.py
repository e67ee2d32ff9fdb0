"""Each example's key sentence, parsed."""

from collections import Counter

from askmill.config.params import Params
from askmill.passages.key_sentences import iter_key_sentence_rows
from askmill.project.stage import create_state_directory, run_stage
from askmill.project.tables import read_table, write_table
from askmill.runtime.counts import Counts
from askmill.runtime.imports import import_nltk
from askmill.runtime.shards import ResumableMap
from askmill.squad.tables import EXAMPLES, KEY_SENTENCES
from askmill.text.parsing.parser import check_language, supports_process_pool


def main(params: Params) -> Counts:
    examples = read_table(EXAMPLES, "id", "passage", "answer_start", "answer_end")
    check_language((row["passage"] for row in examples), params.parser)
    mapper = ResumableMap(create_state_directory(), supports_process_pool(params.parser))
    kept = write_table(KEY_SENTENCES, iter_key_sentence_rows(examples, params.parser, mapper))
    methods = Counter(row["method"] for row in read_table(KEY_SENTENCES, "method"))
    return Counts(len(examples), kept, notes={"method": methods})


if __name__ == "__main__":
    import_nltk()  # before rouge-score does
    run_stage(main)
