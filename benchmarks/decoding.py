"""Beam search through `dvc repro`, beside CTranslate2, with briefly trained models."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pycocoevalcap.bleu.bleu import Bleu

from askmill.scoring.tokens import tokenize_question
from askmill.squad.tables import EXAMPLES, PREDICTIONS

from . import inputs
from .measure import Row, format_comparison
from .project import Project


class Setting(NamedTuple):
    training_steps: int
    rate: float
    question_count: int


SETTINGS = {"t5-small": Setting(160, 0.003, 1500), "t5-base": Setting(45, 0.002, 750)}
TRAINING_BATCH_SIZE = 16
PATIENCES = (1, 2)  # CTranslate2 stops after this many times the beam size have finished


def benchmark_decoding(temp_directory: Path) -> Iterator[Row]:
    for backbone in SETTINGS:
        project = create_decoding_project(temp_directory / backbone, backbone)
        project.repro("squad_train@base")
        yield from compare_decoding(project, backbone)


def create_decoding_project(directory: Path, backbone: str) -> Project:
    step_count, rate, question_count = SETTINGS[backbone]
    directory.mkdir()
    changes = {
        "squad.input.dir": inputs.write_squad_with_short_test(directory / "squad", question_count),
        "squad.backbone": f"google-t5/{backbone}",
        "squad.variants": ["base"],
        "squad.score_on": ["test"],
    }
    project = Project(directory / "project", changes)
    project.repro("squad_tensors")
    row_count = project.read_counts("squad_ingest")["split"]["train"]
    training = {
        "epochs": step_count * TRAINING_BATCH_SIZE / row_count,
        "batch_size": TRAINING_BATCH_SIZE,
        "rate": rate,
        "warmup_steps": 8,
        "validations_per_epoch": 1,
    }
    project.set_params({f"squad.training.{key}": value for key, value in training.items()})
    return project


def compare_decoding(project: Project, backbone: str) -> Iterator[Row]:
    ours = project.repro("squad_generate@base")
    predictions = PREDICTIONS.read(project.get_table_path("squad/predictions/base"))
    examples = EXAMPLES.read(project.get_table_path("squad/examples"))
    references = [row["question"] for row in examples if row["split"] == "test"]
    our_bleu = _compute_bleu([row["prediction"] for row in predictions], references)
    project.run_peer("ctranslate2_generate", "convert", "models/squad/base/seed-0", "converted")
    for patience in PATIENCES:
        tensors = project.get_table_path("squad/tensors")
        theirs = project.run_peer("ctranslate2_generate", "decode", "converted", tensors, patience)
        yield format_comparison(
            f"Beam search, {backbone}, {len(references):,} questions",
            f"CTranslate2, int8, patience {patience}",
            ours,
            theirs,
            f"BLEU-4 {our_bleu:.2f} and {_compute_bleu(theirs.summary, references):.2f}",
        )


def _compute_bleu(predictions: list[str], references: list[str]) -> float:
    columns = (
        {index: [tokenize_question(text)] for index, text in enumerate(texts)}
        for texts in (references, predictions)
    )
    return 100 * float(Bleu(4).compute_score(*columns, verbose=0)[0][3])
