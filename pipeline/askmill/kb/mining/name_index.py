"""The files that alignment workers share: every name, and the facts sorted by pairs of names.

The index is keyed by name, so a name that thousands of entities share costs one lookup.
"""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from askmill.io.files import write_atomically
from askmill.io.sql import append_rows, open_database
from askmill.io.tables import iter_batches
from askmill.kb.mining.mentions import Integers, NameFinder
from askmill.kb.mining.spellings import iter_search_keys
from askmill.kb.tables import ENTITIES

FILTER_SLOTS_PER_PAIR = 16
MAX_FACTS_PER_PAIR = 32  # more are facts of namesakes, which a sentence cannot tell apart
DTYPES = {"pair": np.int64, "fact": np.int64, "flags": np.uint8}

PAIR_QUERY = """
SELECT (s.number << 32) + o.number AS pair, fact, min(4 * s.flags + o.flags) AS flags
FROM read_parquet($facts, file_row_number = true) AS facts(subject, predicate, object, fact)
JOIN numbered AS s ON s.entity = subject JOIN numbered AS o ON o.entity = object
WHERE s.number != o.number AND subject != object
GROUP BY ALL ORDER BY ALL
"""


class NameIndex(NamedTuple):
    finder: NameFinder
    pairs: Integers  # sorted: the subject's name number in the high half, the object's in the low
    facts: Integers  # each pair's row in kb/facts
    flags: NDArray[np.uint8]  # what the subject's mention needs, times four, plus the object's
    bloom_filter: NDArray[np.bool_]  # true at each pair modulo its length; avoids most searches


def write_index(index_directory: Path, facts: Path, entities: Path) -> None:
    names = (
        {"entity": entity["entity"], "name": key, "flags": flags}
        for entity in ENTITIES.stream(entities, ["entity", "name", "aliases", "type_labels"])
        for key, flags in set(iter_search_keys(entity))
    )
    with write_atomically(index_directory) as temp_directory, open_database() as connection:
        temp_directory.mkdir()
        connection.execute("CREATE TABLE names (entity TEXT, name TEXT, flags UTINYINT)")
        for batch in iter_batches(names, 100_000):
            append_rows(connection, "names", pa.Table.from_pylist(batch))
        connection.execute(
            "CREATE TABLE numbered AS "
            "SELECT *, dense_rank() OVER (ORDER BY name) - 1 AS number FROM names"
        )
        distinct = connection.sql("SELECT DISTINCT number, name FROM numbered ORDER BY number")
        distinct.write_parquet(str(temp_directory / "names.parquet"))
        columns = connection.execute(PAIR_QUERY, {"facts": str(facts)}).fetchnumpy()
        pairs, limit = np.asarray(columns["pair"]), MAX_FACTS_PER_PAIR
        is_kept = np.ones(len(pairs), bool)
        is_kept[limit:] = pairs[limit:] != pairs[:-limit]
        arrays = {name: np.asarray(columns[name], dtype)[is_kept] for name, dtype in DTYPES.items()}
        bloom_filter = np.zeros(FILTER_SLOTS_PER_PAIR * len(arrays["pair"]) + 1, bool)
        bloom_filter[arrays["pair"] % len(bloom_filter)] = True
        for name, array in {**arrays, "bloom_filter": bloom_filter}.items():
            np.save(temp_directory / f"{name}.npy", array)


@lru_cache(maxsize=1)
def read_index(index_directory: Path) -> NameIndex:
    finder = NameFinder(
        pq.ParquetFile(index_directory / "names.parquet").read()["name"].to_pylist()
    )
    arrays = (np.load(index_directory / f"{name}.npy", "r") for name in (*DTYPES, "bloom_filter"))
    return NameIndex(finder, *map(np.asarray, arrays))
