"""Every stage and command alone, on inputs of several sizes."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from askmill.kb.tables import ARTICLES, EXAMPLES, FACT_COLUMNS

from . import inputs
from .large_kb import FILES, write_large_kb
from .measure import Row, Run
from .project import SHARED, Project

SQUAD_STAGES = ["squad_ingest", "squad_key_sentences", "squad_triples", "squad_tensors"]
KB_STAGES = """kb_ingest kb_entities wiki_extract kb_align kb_patterns kb_contexts kb_types
kb_examples kb_folds kb_transe""".split()
KB_RUNS = [f"predicate-0-{system}" for system in ("select", "context_copy", "pretrained")]
MODEL_STAGES = [
    "squad_fingerprint",
    "squad_train_seed@both-0",
    "squad_train@both",
    "squad_generate_seed@both-0",
    "squad_generate@both",
    "squad_evaluate",
    "kb_fingerprint",
    *(f"kb_{step}@{run}" for run in KB_RUNS for step in ("train", "generate")),
    "kb_evaluate",
    "report",
]
SCORED_FILES = ["nqg-predictions.txt.gz", "du-test-references.txt.gz"]
ONE_EPOCH = {"kb.transe.epochs": 1}
SHORT_RUNS = {
    "squad.training.epochs": 0.1,
    "squad.score_on": ["test"],
    "kb.training.epochs": 0.25,
    "kb.pretrained.training.epochs": 0.25,
    "kb.score_on": ["dev"],
}


def _repro_single_stage(project: Project, stage: str) -> Run:
    return project.repro("--single-item", stage)


def benchmark_growth(temp_directory: Path) -> Iterator[Row]:
    """The data stages on the reduced input, and on ten copies of it."""
    projects = []
    for copies in (1, 10):
        kb = inputs.write_repeated_kb(temp_directory / f"kb-{copies}", copies)
        files = {
            "squad.input.dir": inputs.write_repeated_squad(
                temp_directory / f"squad-{copies}", copies
            ),
            "kb.input.dir": kb,
            "kb.wikipedia": kb / "dump.xml.bz2",
        }
        projects.append(Project(temp_directory / f"project-{copies}", files | ONE_EPOCH))
    yield from _compare_sizes(projects, SQUAD_STAGES + KB_STAGES)


def benchmark_streaming(temp_directory: Path) -> Iterator[Row]:
    """The stages that read dumps, when the dumps grow and the facts do not."""
    projects, facts = [], inputs.write_repeated_kb(temp_directory / "facts", 1)
    for copies in (1, 10):
        kb = inputs.write_repeated_kb(temp_directory / f"kb-{copies}", copies)
        for file in [*facts.glob("annotated*"), facts / "freebase-facts.txt.gz"]:
            shutil.copy(file, kb)
        files = {"kb.input.dir": kb, "kb.wikipedia": kb / "dump.xml.bz2"}
        projects.append(Project(temp_directory / f"project-{copies}", files))
        projects[-1].repro("kb_ingest")
    yield from _compare_sizes(projects, ["kb_entities", "wiki_extract", "kb_align"])


def _compare_sizes(projects: list[Project], stages: list[str]) -> Iterator[Row]:
    for stage in stages:
        once, tenfold = (_repro_single_stage(project, stage) for project in projects)
        factor = f"{tenfold.seconds / once.seconds:.1f}x"
        yield {"Stage": stage, "Reduced": str(once), "Ten times": str(tenfold), "Time": factor}


def benchmark_fb5m(temp_directory: Path) -> Iterator[Row]:
    """The stages that read the whole knowledge base, on one of FB5M's size."""
    files = {"dir": str(write_large_kb(temp_directory / "kb")), **FILES}
    changes = {"kb.input": files, "kb.systems": [], "kb.transe.batch_size": 8192}
    project = Project(temp_directory / "project", changes | ONE_EPOCH)
    for stage in KB_STAGES:
        run, read = _repro_single_stage(project, stage), project.read_counts(stage)
        rows = read.get("facts", read)["read"]
        yield {"Stage": stage, "Rows read": f"{rows:,}", "Time and memory": str(run)}


def benchmark_models(temp_directory: Path) -> Iterator[Row]:
    """The later stages and the commands, on the sample and in short runs on the reduced input."""
    sample, reduced = Project(temp_directory / "sample"), Project(temp_directory / "reduced")
    sample.run("python", "-m", "askmill", "profile", "sample", "--force")
    short_test = inputs.write_squad_with_short_test(temp_directory / "squad")
    reduced.set_params({"squad.input.dir": short_test} | SHORT_RUNS | ONE_EPOCH)
    for project in (sample, reduced):
        project.set_params({"squad.variants": ["both"]})
        project.repro(*SQUAD_STAGES, *KB_STAGES)
    for stage in MODEL_STAGES:
        runs = {
            "Small": str(_repro_single_stage(sample, stage)),
            "Large": str(_repro_single_stage(reduced, stage)),
        }
        yield {"Stage or command": stage, **runs}
    yield from _time_commands(reduced)


def _time_commands(project: Project) -> Iterator[Row]:
    for name, commands in _list_commands(project).items():
        small, large = (project.run("python", "-m", "askmill", *words) for words in commands)
        yield {"Stage or command": name, "Small": str(small), "Large": str(large)}


def _list_commands(project: Project) -> dict[str, list[list[object]]]:
    """Each with a small input and a large one."""
    articles = ARTICLES.read(project.get_table_path("kb/articles"), ["text"])[:100]
    (project.directory / "texts.txt").write_text(
        "\n\n".join(row["text"] for row in articles), "utf-8"
    )
    (project.directory / "line.txt").write_text("Where was Ada Brenn born?\n")
    texts, facts = ["ask", "models/squad/both"], ["ask", "models/kb/predicate-0-pretrained"]
    scored = [SHARED / "scoring" / name for name in SCORED_FILES]
    return {
        "ask, 1 and 500 questions": [
            [*texts, "--passage", "Ada Brenn built a mill in 1846.", "--answer", "1846"],
            [*texts, "--file", "texts.txt", "--count", 500],
        ],
        "ask, 1 and 500 facts": [
            [*facts, "--fact", "Ada Brenn", "place of birth", "Tarvik"],
            [*facts, *(word for fact in _read_named_facts(project) for word in ("--ids", *fact))],
        ],
        "score, 1 and 11,877 lines": [["score", "line.txt", "line.txt"], ["score", *scored]],
        "sheet, 10 and 5,000 rows": [
            ["sheet", "squad", f"{count}.xlsx", "--count", count] for count in (10, 5000)
        ],
        "ratings, the same": [
            ["ratings", f"{count}.key.json", f"{count}.xlsx"] for count in (10, 5000)
        ],
        "init, with 14 and 10,570 questions": [
            ["init", project.directory.with_name(file.name), "--questions", file]
            for file in (SHARED / "formats/hf-flat.json", SHARED / "squad/dev-v1.1.json.gz")
        ],
    }


def _read_named_facts(project: Project) -> list[list[str]]:
    examples = EXAMPLES.read(
        project.get_table_path("kb/examples"), [*FACT_COLUMNS, "subject_mention"]
    )
    return [[row[part] for part in FACT_COLUMNS] for row in examples if row["subject_mention"]][
        -500:
    ]
