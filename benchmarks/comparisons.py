"""Askmill and each peer on the same input, one after the other."""

import json
from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq

from . import inputs
from .decoding import benchmark_decoding
from .measure import Row, format_comparison, measure_command
from .project import SHARED, Project

TRAINING_STEPS = 50  # one of the pools that the peer sorts by length, from longest to shortest
LMQG_STEPS, BATCH_SIZE = 2, 32
WIKI_COPIES = 50
TRUTHY_LINES = {"truthy.nt": 20_000_000, "truthy.nt.bz2": 5_000_000}
REPEATS = 5
MODELS = {
    "squad.variants": ["base", "both"],
    "squad.score_on": ["test"],
    "squad.training.validations_per_epoch": 1,
}


def benchmark_preprocessing(temp_directory: Path) -> Iterator[Row]:
    files = ["dev-v1.1.json.gz", "du-test-v1.1.json.gz"]
    project = Project(temp_directory / "project", {"squad.input.train": files[:1]})
    ours = project.repro("squad_tensors")
    theirs = project.run_peer("spacy_parse", *(SHARED / "squad" / name for name in files))
    rows = project.read_counts("squad_tensors")["kept"]
    output = f"{rows:,} rows; {theirs.summary['passages']:,} passages"
    yield format_comparison(
        "SQuAD, raw file to tensors", "spaCy, parsing only", ours, theirs, output
    )


def _prepare_training(temp_directory: Path, steps: int) -> Project:
    data = inputs.write_squad_with_short_test(temp_directory / "squad")
    project = Project(temp_directory / "project", {"squad.input.dir": data, **MODELS})
    project.repro("squad_tensors")
    steps_per_epoch = -(-project.read_counts("squad_ingest")["split"]["train"] // BATCH_SIZE)
    project.set_params({"squad.training.epochs": (steps - 0.5) / steps_per_epoch})
    return project


def benchmark_training(temp_directory: Path) -> Iterator[Row]:
    project, work = (
        _prepare_training(temp_directory, TRAINING_STEPS),
        "Training t5-small with both modules",
    )
    tensors = project.get_table_path("squad/tensors")
    ours = project.repro("squad_train@both")
    stock = project.run_peer("trainer", tensors, TRAINING_STEPS, BATCH_SIZE, "best")
    losses = project.read_counts("squad_train@both")["dev_loss"], stock.summary["dev_loss"]
    yield format_comparison(
        work, "Seq2SeqTrainer", ours, stock, "dev loss {:.2f} and {:.2f}".format(*losses)
    )
    padded = project.run_peer("trainer", tensors, LMQG_STEPS, BATCH_SIZE, "padded")
    projected = padded._replace(seconds=padded.summary["seconds"] * TRAINING_STEPS / LMQG_STEPS)
    yield format_comparison(
        work, "fp32, padded to 512", ours, projected, f"scaled from {LMQG_STEPS} steps"
    )


def benchmark_extraction(temp_directory: Path) -> Iterator[Row]:
    dump = inputs.write_wiki_dump(temp_directory / "dump.xml.bz2", inputs.MARKED_UP, WIKI_COPIES)
    project = Project(temp_directory / "project", {"kb.wikipedia": dump})
    ours = project.repro("wiki_extract")
    options = ["--processes", 2, "--no-templates", "--json", "--quiet", "--output", "extracted"]
    theirs = project.run("python", "-m", "wikiextractor.WikiExtractor", dump, *options)
    articles = pq.read_metadata(project.get_table_path("kb/articles")).num_rows
    files = (project.directory / "extracted").glob("*/*")
    lines = (line for file in files for line in file.read_bytes().splitlines())
    output = f"{articles:,} and {sum(bool(json.loads(line)['text']) for line in lines):,} articles"
    yield format_comparison("Wikitext, bz2 to prose", "WikiExtractor", ours, theirs, output)


def benchmark_names(temp_directory: Path) -> Iterator[Row]:
    for file, lines in TRUTHY_LINES.items():
        yield _compare_name_filters(temp_directory / file / "kb" / file, lines)


def _compare_name_filters(dump: Path, lines: int) -> Row:
    inputs.write_truthy_dump(dump, lines)
    data = dump.parent
    files = {"dir": str(data), "questions": [], "facts": ["facts.txt"], "entities": [dump.name]}
    project = Project(data.with_name("project"), {"kb.input": files, "kb.systems": []})
    project.repro("kb_ingest")
    ours = project.repro("kb_entities")
    theirs = project.run_peer("oxigraph_names", dump)
    output = (
        f"{project.read_counts('kb_entities')['kept']:,} and {theirs.summary['kept']:,} statements"
    )
    return format_comparison(
        f"Names from `{dump.name}`", "A loop over pyoxigraph", ours, theirs, output
    )


def benchmark_alignment(temp_directory: Path) -> Iterator[Row]:
    project = Project(temp_directory / "project")
    project.repro("kb_entities", "wiki_extract")
    ours = project.repro("kb_align")
    tables = (project.get_table_path(f"kb/{name}") for name in ("facts", "entities", "articles"))
    theirs = project.run_peer("phrase_matcher", *tables)
    found = project.read_counts("kb_align")["alignments"], theirs.summary["alignments"]
    output = "{:,} and {:,} alignments".format(*found)
    yield format_comparison(
        "Finding aligned sentences", "spaCy's PhraseMatcher", ours, theirs, output
    )


def benchmark_transe(temp_directory: Path) -> Iterator[Row]:
    project = Project(temp_directory / "project", {"kb.transe.epochs": 1})
    project.repro("kb_ingest")
    ours = project.repro("kb_transe")
    theirs = project.run_peer("pykeen_transe", project.get_table_path("kb/facts"), 200, 2048)
    facts = project.read_counts("kb_transe")["kept"], theirs.summary["facts"]
    yield format_comparison(
        "One TransE epoch", "PyKEEN", ours, theirs, "{:,} and {:,} facts".format(*facts)
    )


def benchmark_nothing_to_do(temp_directory: Path) -> Iterator[Row]:
    project, trivial = Project(temp_directory / "project"), temp_directory / "trivial"
    project.run("python", "-m", "askmill", "profile", "sample", "--force")
    project.set_params({"squad.training.epochs": 0.1, "kb.pretrained.training.epochs": 0.1})
    stages = project.repro().output.count("Running stage")
    trivial.mkdir()
    (trivial / "dvc.yaml").write_text("stages: {one: {cmd: echo 1 > out, outs: [out]}}\n")
    (trivial / ".dvc").mkdir()
    (trivial / ".dvc/config").write_text((project.directory / ".dvc/config").read_text())
    measure_command(trivial, "git", "init")
    measure_command(trivial, "dvc", "repro")
    ours, theirs = (
        sorted(measure_command(directory, "dvc", "repro") for _ in range(REPEATS))[REPEATS // 2]
        for directory in (project.directory, trivial)
    )
    output = f"{ours.output.count('Running stage')} of {stages} stages ran"
    yield format_comparison(
        "`dvc repro` with nothing to do", "One trivial stage", ours, theirs, output
    )


PEER_BENCHMARKS = [
    benchmark_preprocessing,
    benchmark_training,
    benchmark_decoding,
    benchmark_extraction,
    benchmark_names,
    benchmark_alignment,
    benchmark_transe,
    benchmark_nothing_to_do,
]
