"""The list of formats. To add one, write a function that fills a directory, and list it."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from askmill.errors import AskmillError
from askmill.io.files import write_atomically


@dataclass(frozen=True)
class Source:
    name: str  # a track, or a model's directory
    tables: Path
    fold: str | None = None  # such as predicate-0


@dataclass(frozen=True)
class Format:
    track: str | None  # None for a format of models
    # `module:function`, imported on use. It takes a Source and a directory, and returns a summary.
    writer: str


FORMATS = {
    "transformers": Format(None, "askmill.export.stock_model:write_stock_model"),
    "squad": Format("squad", "askmill.export.squad:write_squad"),
    "lmqg": Format("squad", "askmill.export.lmqg:write_lmqg"),
    "du": Format("squad", "askmill.export.du:write_du"),
    "elsahar": Format("kb", "askmill.export.elsahar:write_elsahar"),
}


def export_source(source: Source, destination: Path, format_name: str) -> str:
    """Write `destination` atomically, and return a summary of its content."""
    _check_source(source, format_name)
    _check_destination(destination)
    with write_atomically(destination.resolve()) as temp_directory:
        temp_directory.mkdir()
        summary: str = resolve_name(FORMATS[format_name].writer)(source, temp_directory)
        _check_destination(destination)  # another process may have written to it since
    return summary


def _check_source(source: Source, format_name: str) -> None:
    expected_track = FORMATS[format_name].track
    if source.fold and expected_track != "kb":
        raise AskmillError(f"--fold applies to the kb track's data, not to --format {format_name}.")
    track = source.name if any(source.name == f.track for f in FORMATS.values()) else None
    # A model's directory may have a track's name.
    if track == expected_track or (expected_track is None and Path(source.name).is_dir()):
        return
    expected = f"the track {expected_track}" if expected_track else "a model's directory"
    names = ", ".join(name for name, entry in FORMATS.items() if entry.track == track)
    actual = f"The track {track}" if track else "A model's directory"
    raise AskmillError(
        f"--format {format_name} takes {expected} as SOURCE, not {source.name}. "
        f"{actual} is exported as: {names}."
    )


def _check_destination(destination: Path) -> None:
    if destination.exists() and not (destination.is_dir() and not any(destination.iterdir())):
        raise AskmillError(f"{destination} exists and is not an empty directory. Choose another.")
    if destination.resolve() == Path.cwd():  # renaming over it would strand the user's shell
        raise AskmillError("DESTINATION is the working directory. Name a new directory in it.")
