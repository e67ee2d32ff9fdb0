from collections import Counter

import pytest

from askmill.runtime.counts import Counts


def test_counts_that_lose_a_row_cannot_be_published():
    with pytest.raises(ValueError, match="read must equal kept plus rejected"):
        Counts(read=3, kept=1, rejected=Counter(empty=1)).build_metrics()
