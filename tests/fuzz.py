"""Coverage-guided fuzzing of the readers and the wikitext cleaner: `make fuzz [ONLY=target]`.

A reader may refuse its input with a message. Any other error, a hang or lost text is a bug.
"""

import bz2
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

from .fuzz_seeds import SEEDS

with atheris.instrument_imports(include=["askmill"]):
    from askmill.errors import AskmillError
    from askmill.io import dump_blocks
    from askmill.io.tables import build_text_table
    from askmill.kb.sources import entities, ingest
    from askmill.kb.sources.wikipedia import dump, sentinels, wikitext
    from askmill.passages.answers import locate_answer
    from askmill.passages.key_sentences import select_key_sentence
    from askmill.runtime.counts import Counts
    from askmill.squad.readers import read_records

SECONDS = os.environ.get("FUZZ_SECONDS", "600")


def check_questions(file):
    for record in read_records(file):
        build_text_table([(record.passage, record.question, record.title or "")], *"abc")
        given = record.passage, record.answer, record.answer_start, record.question
        if record.answer.strip() and (match := locate_answer(*given)):
            assert record.passage[match.start : match.end].strip()
            select_key_sentence(record.passage, match.start, match.end)


def check_kb_lines(file):
    with suppress(AskmillError):
        ingest.read_questions(file.parent, [file.name])
    facts = [fact for fact in ingest.read_facts(file) if not isinstance(fact, str)]
    build_text_table(facts, *"spo")


def check_rdf(file):
    entities.append_rows = lambda *_: None  # DuckDB is not under test, and is slow to start
    counts, connection = Counts(), type("Connection", (), {"execute": len})
    entities.load_statements(connection, file.parent, [file.name], counts)
    assert min(counts.rejected.values()) >= 0


def check_wiki_dump(file):
    if file.suffix == ".bz2":
        content = b"".join(block.result for block in dump_blocks.map_records(file, b"\n", bytes))
        with suppress(OSError, ValueError):  # a stream's own checksum is not read
            assert content.startswith(bz2.decompress(file.read_bytes()))
    build_text_table([(page.title, page.text) for page in dump.read_pages(file)], *"ab")


def check_cleaner(file):
    with suppress(wikitext.TooDeepError):
        prose = wikitext.convert_to_prose(file.read_text("utf-8", "ignore"))
        assert not any(markup in prose for markup in ("{{", "}}", "[[", "]]", sentinels.UNRENDERED))
        prose.encode()


TARGETS = {
    "questions": check_questions,
    "kb_lines": check_kb_lines,
    "rdf": check_rdf,
    "wiki_dump": check_wiki_dump,
    "cleaner": check_cleaner,
}


def run_fuzzer(name, temp_directory):
    suffixes = [suffix for suffix, _ in SEEDS[name]]
    (corpus := temp_directory / "corpus").mkdir()
    for index, (_, seed) in enumerate(SEEDS[name]):
        content = seed.encode() if isinstance(seed, str) else seed
        (corpus / str(index)).write_bytes(bytes([index]) + content)

    def run_input(data):
        """The first byte chooses the file's suffix."""
        file = temp_directory / f"input{suffixes[sum(data[:1]) % len(suffixes)]}"
        file.write_bytes(data[1:])
        with suppress(AskmillError):
            TARGETS[name](file)

    dump_blocks.BLOCK_BYTES = dump_blocks.BZ2_BLOCK_BYTES = 100
    limits = [f"-max_total_time={SECONDS}", "-timeout=10", "-max_len=4096", "-verbosity=0"]
    atheris.Setup([__file__, str(corpus), *limits, "-print_final_stats=1"], run_input)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) == 3:
        run_fuzzer(sys.argv[1], Path(sys.argv[2]))
    for name in sys.argv[1:] or TARGETS:
        with TemporaryDirectory() as temp_directory:  # libFuzzer exits without cleaning up
            subprocess.run([sys.executable, "-m", "tests.fuzz", name, temp_directory], check=True)
