"""The key sentences' edges whose relation is selected."""

from tqdm import tqdm

from askmill.config.params import Params
from askmill.passages.rows import TripleRow
from askmill.passages.triples import extract_triples
from askmill.project.stage import run_stage
from askmill.project.tables import stream_table, write_table
from askmill.runtime.counts import Counts
from askmill.squad.tables import KEY_SENTENCES, TRIPLES
from askmill.text.parsing.parse import ROOT


def main(params: Params) -> Counts:
    counts = Counts()
    rows: list[TripleRow] = []
    for sentence in tqdm(stream_table(KEY_SENTENCES), "Sentences", disable=None):
        counts.read += sum(word["head"] != ROOT for word in sentence["words"])
        rows += extract_triples(sentence, params.squad.relations, counts.rejected)
    counts.kept = write_table(TRIPLES, rows)
    return counts


if __name__ == "__main__":
    run_stage(main)
