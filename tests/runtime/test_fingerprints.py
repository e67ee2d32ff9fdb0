from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.runtime.fingerprints import hash_modules

SOURCE = """{docstring}
class Row:{comment}
    {docstring}
    size: int
    {docstring}

def scale(value):
    {docstring}
    return f"{{value * {factor}:>{{Row.size}}}}"{comment}
"""
COMMENTS = st.text(st.characters(categories=["L", "N", "Zs"]))


def hash_sources(sources):
    with TemporaryDirectory() as directory:
        for name, source in sources.items():
            Path(directory, name).parent.mkdir(parents=True, exist_ok=True)
            Path(directory, name).write_text(source)
        return hash_modules(["app.main"], Path(directory))


def hash_source(source):
    return hash_sources({"app/main.py": source})["app.main"]


@given(COMMENTS, COMMENTS, st.integers(0, 3))
def test_a_digest_follows_the_code_and_not_its_comments(comment, docstring, factor):
    plain = SOURCE.format(docstring="", comment="", factor=2)
    edited = SOURCE.format(docstring=repr(docstring), comment=f"  # {comment}", factor=factor)
    assert (hash_source(edited) == hash_source(plain)) == (factor == 2)


def test_constants_that_compare_equal_or_are_empty_have_distinct_digests():
    values = ["0", "0.0", "False", "None", "''", "b''", "[]", "()", "'0'", "x[0:]", "x[:0]"]
    assert len({hash_source(f"x = {value}") for value in values}) == len(values)


@pytest.mark.parametrize(
    "statement",
    [
        "import app.lib.helper",
        "from app.lib import helper",
        "from .lib.helper import VALUE",
        "def load():\n    from .lib import helper",
    ],
)
def test_imports_are_followed_transitively(statement):
    sources = {
        "app/main.py": f"import json\n{statement}",
        "app/lib/__init__.py": "from . import leaf",
        "app/lib/helper.py": "from app import main\nimport askmill.errors",
        "app/lib/leaf.py": "",
        "app/unused.py": "",
    }
    expected = "app.lib app.lib.helper app.lib.leaf app.main askmill askmill.errors".split()
    assert list(hash_sources(sources)) == expected


def test_a_relative_import_above_the_top_level_package_is_skipped():
    sources = {"app/main.py": "from .. import missing\nimport helper", "helper.py": ""}
    assert list(hash_sources(sources)) == ["app.main", "helper"]


def test_a_package_includes_its_templates():
    sources = {"app/__init__.py": "", "app/main.py": ""}
    first, second = (hash_sources(sources | {"app/templates/page.html": text}) for text in "ab")
    assert first != second


def test_a_module_with_a_syntax_error_still_has_a_digest():
    assert hash_source("def (") != hash_source("def [")
