"""Every path of a project, relative to its root."""

from pathlib import Path

PARAMS = Path("params.yaml")
PROFILES = Path("profiles")
DVC_YAML = Path("dvc.yaml")

INPUT = Path("data/input")
TABLES = Path("data/processed")
FINGERPRINTS = Path("data/fingerprints")
RUNTIMES = Path("data/runtimes.yaml")

MODELS = Path("models")
TRANSE_MODEL = MODELS / "kb" / "transe"

RESULTS = Path("results")
CURVES = RESULTS / "curves"
REPORT = RESULTS / "report.html"

RESUME_STATE = Path(".resume")
STAGE_LOCKS = Path(".dvc/tmp/stage-locks")


def get_squad_model_path(variant: str, seed: int | str) -> Path:
    return MODELS / "squad" / variant / f"seed-{seed}"


def get_seed_list_path(variant: str) -> Path:
    return MODELS / "squad" / variant / "seeds.json"


def get_seed_history_path(variant: str, seed: int | str) -> Path:
    return RESULTS / "seeds" / "training" / variant / f"seed-{seed}.json"


def get_seed_predictions_path(variant: str, seed: int | str) -> Path:
    return RESULTS / "seeds" / "predictions" / variant / f"seed-{seed}.parquet"


def get_kb_model_path(run_name: str) -> Path:
    return MODELS / "kb" / run_name


def get_curve_path(name: str) -> Path:
    return CURVES / f"{name}.csv"


def get_counts_path(stage_name: str) -> Path:
    return RESULTS / "stages" / f"{stage_name}.json"


def get_scores_path(track: str) -> Path:
    return RESULTS / f"{track}.json"


def get_headline_path(track: str) -> Path:
    return RESULTS / "headline" / f"{track}.json"


def get_breakdown_path(track: str) -> Path:
    return RESULTS / "breakdowns" / f"{track}.parquet"
