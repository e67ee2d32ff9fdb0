"""A temporary project with the reduced profile."""

import json
from pathlib import Path
from typing import Any

from askmill.config.params import read_yaml
from askmill.config.profiles import apply_profile, write_yaml
from askmill.project.scaffold import create_project

from .measure import Run, measure_command

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
PROSE_DUMP = SHARED / "kb" / "enwiki-prose-multistream.xml.bz2"
REAL_INPUT = {
    "squad.input.dir": SHARED / "squad",
    "kb.input.dir": SHARED / "kb",
    "kb.wikipedia": PROSE_DUMP,
}


class Project:
    def __init__(self, directory: Path, changes: dict[str, Any] | None = None) -> None:
        self.directory = directory
        create_project(directory, None, None)
        apply_profile("reduced", directory / "profiles", directory / "params.yaml")
        self.set_params(REAL_INPUT | (changes or {}))
        # An installed Askmill has its byte code, as the peers have theirs.
        self.run("python", "-m", "compileall", "-q", "stages")

    def set_params(self, changes: dict[str, Any]) -> None:
        params = read_yaml(self.directory / "params.yaml")
        for path, value in changes.items():
            *sections, key = path.split(".")
            section = params
            for name in sections:
                section = section[name]
            section[key] = str(value) if isinstance(value, Path) else value
        write_yaml(params, self.directory / "params.yaml")

    def run(self, *command: object) -> Run:
        return measure_command(self.directory, *command)

    def repro(self, *stages: str) -> Run:
        return self.run("dvc", "repro", *stages)

    def run_peer(self, name: str, *arguments: object) -> Run:
        return self.run("python", ROOT / "benchmarks" / "peers" / f"{name}.py", *arguments)

    def get_table_path(self, name: str) -> Path:
        return self.directory / "data" / "processed" / f"{name}.parquet"

    def read_counts(self, stage: str) -> Any:
        return json.loads((self.directory / "results" / "stages" / f"{stage}.json").read_text())
