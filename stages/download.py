"""One source file, fetched."""

import os
import subprocess
from pathlib import Path

from askmill.config.params import Params
from askmill.io.download import fetch_download
from askmill.project.stage import run_stage
from askmill.runtime.counts import Counts

NOT_IGNORED_STATUS = 1  # of `git check-ignore`


def main(params: Params, name: str) -> Counts:
    source = params.downloads[name]
    size = f" ({source.megabytes:,g} MB)" if source.megabytes else ""
    print(f"Fetching {source.url}{size}, unless {source.folder} has it")
    # In a temporary or queued experiment, DVC_ROOT is the project that started it.
    sha256 = fetch_download(source, workspace=Path(os.environ.get("DVC_ROOT", ".")))
    add_to_gitignore(source.folder)
    return Counts(1, 1, notes={"sha256": sha256, "verified": source.sha256 is not None})


def add_to_gitignore(directory: Path) -> None:
    """`dvc exp run` commits every uncached output that git does not ignore."""
    check = subprocess.run(["git", "check-ignore", directory], capture_output=True)
    if check.returncode == NOT_IGNORED_STATUS:
        with directory.with_name(".gitignore").open("a", encoding="utf-8") as gitignore:
            gitignore.write(f"\n/{directory.name}\n")


if __name__ == "__main__":
    run_stage(main)
