import os

from askmill.runtime.resume import remove_expired_state


def test_state_that_is_unmodified_for_a_month_is_deleted(tmp_path):
    for name in ("old", "recent", ".half-deleted"):
        (tmp_path / name).mkdir()
    os.utime(tmp_path / "old", (0, 0))
    remove_expired_state(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["recent"]
