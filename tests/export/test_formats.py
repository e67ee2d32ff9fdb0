from pathlib import Path

import pytest

from askmill.export import squad
from askmill.squad.tables import EXAMPLES

RELEASED_TABLES = Path(__file__).parents[1] / "releases" / "0.3.0" / "tables"


@pytest.fixture
def project(tables):
    tables.parent.mkdir()
    tables.symlink_to(RELEASED_TABLES)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("kb", "du"), "takes the track squad as SOURCE, not kb. The track kb .* as: elsahar"),
        (("squad", "transformers"), "takes a model's directory .* as: squad, lmqg, du"),
        (("models/squad/base", "lmqg"), "A model's directory is exported as: transformers"),
        (("missing", "transformers"), "missing holds no question model"),
        (("squad", "du", "--fold", "predicate-0"), "--fold applies to the kb track"),
        (("squad", "squad"), "examples.parquet cannot be read. `dvc repro` makes it"),
    ],
)
def test_a_source_that_does_not_suit_the_format_is_explained(arguments, message, run_export):
    with pytest.raises(SystemExit, match=message):
        run_export(*arguments)


def test_a_disabled_track_is_refused(run_export, tables):
    EXAMPLES.write(EXAMPLES.get_path(tables), [])
    with pytest.raises(SystemExit, match="has no rows"):
        run_export("squad", "squad")


@pytest.mark.parametrize("name", ["out", "out/.hidden"])
def test_an_existing_destination_is_left_unchanged(name, project, run_export, tmp_path):
    (file := tmp_path / name).parent.mkdir(exist_ok=True)
    file.write_text("kept")
    with pytest.raises(SystemExit, match="out exists and is not an empty directory"):
        run_export("squad", "squad")
    assert file.read_text() == "kept"


def test_a_destination_filled_during_the_export_is_left_unchanged(
    project, run_export, tmp_path, monkeypatch
):
    (tmp_path / "out").mkdir()
    monkeypatch.setattr(squad, "write_lines", lambda *_: (tmp_path / "out" / "kept").touch())
    with pytest.raises(SystemExit, match="not an empty directory"):
        run_export("squad", "squad")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["kept"]


def test_an_empty_directory_is_filled_through_its_link(project, run_export, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "out").symlink_to("empty")
    assert run_export("squad", "squad").is_symlink()
    assert (tmp_path / "empty" / "train.json").exists()


def test_the_working_directory_is_not_replaced(run_export):
    with pytest.raises(SystemExit, match="is the working directory"):
        run_export("squad", "squad", destination=".")


def test_a_failed_export_leaves_nothing(project, run_export, tmp_path, monkeypatch):
    def fail_on_summary(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(squad, "summarise_splits", fail_on_summary)
    with pytest.raises(SystemExit, match="Free some disk space"):
        run_export("squad", "squad")
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
