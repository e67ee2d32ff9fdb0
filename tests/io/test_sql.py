from types import SimpleNamespace

import pytest

from askmill.io.sql import open_database


@pytest.mark.parametrize(
    ("gigabytes", "core_count", "expected"),
    [(4, 2, ("1.0 GiB", 2)), (16, 96, ("4.0 GiB", 16)), (512, 64, ("128.0 GiB", 64))],
)
def test_memory_and_threads_follow_the_machine(gigabytes, core_count, expected, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes << 30))
    monkeypatch.setattr("os.cpu_count", lambda: core_count)
    with open_database() as connection:
        query = "select current_setting('memory_limit'), current_setting('threads')"
        assert connection.sql(query).fetchall() == [expected]
