"""The params that a snapshot's scores were made with, from its dvc.lock."""

import hashlib
import logging
from pathlib import Path
from typing import Any

from askmill.config.nested import flatten_mapping, select_leaves
from askmill.config.params import read_yaml
from askmill.errors import AskmillError
from askmill.experiments.snapshots import Snapshot
from askmill.project.paths import PARAMS, get_scores_path

DVC_LOCK = Path("dvc.lock")
# Together they record the whole sections `parser` and that of the track.
PARAM_STAGES = {"squad": ["squad_fingerprint"], "kb": ["kb_examples", "kb_fingerprint"]}

logger = logging.getLogger(__name__)


def read_scored_params(snapshot: Snapshot, track: str) -> dict[str, Any]:
    """params.yaml may have been edited since the run. Refuse scores that a later run outdated."""
    stages = read_yaml(snapshot.fetch_file(DVC_LOCK))["stages"]
    stages = {name.removesuffix("@on"): entry for name, entry in stages.items()}
    outputs = (output for entry in stages.values() for output in entry.get("outs", []))
    digests = {output["path"]: output.get("md5") for output in outputs}
    path = get_scores_path(track)
    digest = hashlib.md5(snapshot.fetch_file(path).read_bytes(), usedforsecurity=False).hexdigest()
    if digests.get(path.as_posix()) != digest:
        raise AskmillError(
            f"{snapshot.name}: {path} is not the file that {DVC_LOCK} records. "
            "Run `dvc checkout` or `dvc repro`."
        )
    params = read_yaml(snapshot.fetch_file(PARAMS))
    for name in PARAM_STAGES[track]:
        params |= stages.get(name, {}).get("params", {}).get(PARAMS.name, {})
    for name in _list_decoding_stages(track, params[track]):
        for dependency in stages.get(name, {}).get("deps", []):
            if digests.get(dependency["path"], dependency["md5"]) != dependency["md5"]:
                raise AskmillError(
                    f"{snapshot.name}: {dependency['path']} was trained again after its questions "
                    f"were scored. Run the stages up to {track}_evaluate."
                )
    return dict(params)


def warn_about_edits(snapshot: Snapshot, track: str, scored_params: dict[str, Any]) -> None:
    scored, current = (
        select_leaves(flatten_mapping(params), ["parser", track])
        for params in (scored_params, read_yaml(snapshot.fetch_file(PARAMS)))
    )
    if keys := [key for key in scored | current if scored.get(key) != current.get(key)]:
        logger.warning(
            "%s: %s changed after the last run, whose scores are shown.",
            snapshot.name,
            ", ".join(keys),
        )


def _list_decoding_stages(track: str, params: dict[str, Any]) -> list[str]:
    """dvc.lock also keeps the stages of runs that the params no longer list."""
    if track == "squad":
        runs = (f"{variant}-{seed}" for variant in params["variants"] for seed in params["seeds"])
        return [f"squad_generate_seed@{run}" for run in runs]
    return [
        f"kb_generate@{setup}-{fold}-{system}"
        for setup in params["setups"]
        for fold in params["trained_folds"]
        for system in params["systems"]
    ]
