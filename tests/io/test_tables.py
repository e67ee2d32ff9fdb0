from dataclasses import replace
from typing import Annotated, TypedDict
from unittest.mock import patch

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.errors import AskmillError
from askmill.io import tables
from askmill.io.schemas import Int64
from askmill.io.tables import Table
from tests.declarations import ROOT


class TownRow(TypedDict):
    name: Annotated[str, "Its name"]
    mills: Annotated[int, "A count"]


TOWNS = Table("towns", "A town", TownRow, key=("name",))
ROWS = [{"name": "NA", "mills": 2}, {"name": "007", "mills": 0}]


def test_pandas_opens_a_table_and_its_columns_are_described(tmp_path):
    assert TOWNS.write(tmp_path / "t", ROWS) == 2
    assert pd.read_parquet(tmp_path / "t").to_dict("records") == ROWS
    metadata = TOWNS.load(tmp_path / "t").schema.field("mills").metadata
    assert metadata == {b"description": b"A count"}


@pytest.mark.parametrize("rows", [[ROWS[0], ROWS[0]], [ROWS[1], *ROWS], [{"name": "Oss"}]])
def test_a_repeated_key_or_missing_column_leaves_no_file(tmp_path, rows):
    with pytest.raises((ValueError, KeyError)):
        TOWNS.write(tmp_path / "t", rows)
    assert not list(tmp_path.iterdir())


def test_another_format_version_is_refused(tmp_path):
    replace(TOWNS, migrations=(print,)).write(tmp_path / "t", ROWS)
    with pytest.raises(AskmillError, match="format version 2"):
        TOWNS.read(tmp_path / "t")


@given(st.lists(st.sampled_from(["", "Oss", "Tarvik", "é🌋"])))
def test_a_shared_column_reads_back_like_a_plain_one(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("table") / "t"
    table = replace(TOWNS, key=("mills",), shared_column="name")
    rows = [{"name": name, "mills": index} for index, name in enumerate(names)]
    with patch.object(tables, "SHARED_CHARACTERS_PER_GROUP", 12):
        table.write(path, rows)
    assert table.read(path) == TOWNS.read(path) == rows
    assert table.read(path, ["mills"]) == TOWNS.read(path, ["mills"])


def test_arrow_types_follow_from_the_annotations():
    class Mill(TypedDict):
        year: int

    class RegionRow(TypedDict):
        name: Annotated[str | None, "Its name"]
        area: Annotated[Int64, "Square metres"]
        mills: Annotated[list[Mill], "Its mills"]

    schema = Table("regions", "A region", RegionRow, key=("name",)).schema
    assert schema.types == [pa.string(), pa.int64(), pa.list_(pa.struct({"year": pa.int32()}))]
    assert schema.field("area").metadata == {b"description": b"Square metres"}


MISTYPED_COLUMN = """
from pathlib import Path
from askmill.squad.tables import EXAMPLES

EXAMPLES.read(Path())[0]["passage"]
EXAMPLES.read(Path())[0]["pasage"]
"""


@pytest.mark.slow
def test_mypy_reports_a_mistyped_column(tmp_path, monkeypatch):
    from mypy import api

    monkeypatch.setenv("MYPYPATH", str(ROOT / "pipeline"))
    options = ["--config-file=", "--ignore-missing-imports", f"--cache-dir={tmp_path}"]
    report, _, _ = api.run([*options, "--follow-imports=silent", "-c", MISTYPED_COLUMN])
    assert 'TypedDict "SquadExampleRow" has no key "pasage"' in report
    assert "Found 1 error" in report
