import os
from itertools import islice

import pytest

from askmill.errors import AskmillError
from askmill.runtime.shards import ResumableMap


def test_a_second_run_does_only_the_shards_that_the_first_did_not_finish(tmp_path):
    processed = []

    def compute_square(number):
        processed.append(number)
        return number**2

    assert list(islice(ResumableMap(tmp_path)(compute_square, range(5)), 2)) == [0, 1]
    assert list(ResumableMap(tmp_path)(compute_square, range(5))) == [0, 1, 4, 9, 16]
    assert processed == [0, 1, 2, 3, 4]


def test_a_worker_that_dies_stops_the_stage_with_advice(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKMILL_WORKERS", "2")
    with pytest.raises(AskmillError, match="Lower ASKMILL_WORKERS"):
        list(ResumableMap(tmp_path)(os._exit, [1, 1]))
