import bz2
import gzip
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.errors import AskmillError
from askmill.io import dump_blocks
from askmill.io.dump_blocks import BlockError, map_records

COMPRESSORS = {"plain": bytes, "bz2": bz2.compress, "gz": gzip.compress}


@given(
    streams=st.lists(st.lists(st.sampled_from([b"a", b"bc\n", b"</p>", b"</", b"p>"])), min_size=1),
    size=st.integers(1, 60),
    compression=st.sampled_from([*COMPRESSORS]),
)
def test_blocks_contain_every_byte_once_and_end_with_a_record(streams, size, compression):
    parts = [b"".join(stream) for stream in streams]
    with (
        TemporaryDirectory() as temp_directory,
        patch.multiple(dump_blocks, BLOCK_BYTES=size, BZ2_BLOCK_BYTES=size),
    ):
        file = Path(temp_directory, f"dump.{compression}")
        file.write_bytes(b"".join(map(COMPRESSORS[compression], parts)))
        blocks = list(map_records(file, b"</p>", bytes))
    content, position = b"".join(parts), 0
    assert b"".join(block.result for block in blocks) == content
    assert all(block.result.endswith(b"</p>") for block in blocks[:-1])
    for block in blocks:
        assert block.first_line == 1 + content.count(b"\n", 0, position)
        position += len(block.result)


@pytest.fixture(scope="module")
def lines():
    rng = random.Random(0)
    return b"".join(rng.randbytes(20).hex().encode() + b"\n" for _ in range(30_000))


def test_one_bz2_stream_is_split_at_its_blocks_wherever_in_a_byte_they_start(
    save, lines, monkeypatch
):
    monkeypatch.setattr(dump_blocks, "BZ2_BLOCK_BYTES", 40_000)
    blocks = [
        block.result for block in map_records(save("d", bz2.compress(lines, 1)), b"\n", bytes)
    ]
    assert b"".join(blocks) == lines
    assert max(map(len, blocks)) <= 100_000


@pytest.mark.parametrize("bit_mask", [0x10, 0xFF])
def test_a_corrupt_bz2_file_is_refused_or_read_unchanged(save, bit_mask):
    texts = [b"Tarvik is a town.\n", b"The Oss is a river.\n" * 9, b"Velmora is a port.\n"]
    streams = [*map(bz2.compress, texts)]

    def is_refused(stream_index, byte_index):
        corrupt = [*map(bytearray, streams)]
        corrupt[stream_index][byte_index] ^= bit_mask
        try:
            blocks = list(map_records(save("d.bz2", b"".join(corrupt)), b"\n", bytes))
        except AskmillError as error:
            assert "d.bz2 cannot be read" in str(error)
            return True
        assert b"".join(block.result for block in blocks) == b"".join(texts)
        return False

    for stream_index, stream in enumerate(streams):
        refused = {index for index in range(len(stream)) if is_refused(stream_index, index)}
        # Bytes 4 to 13 are the block's magic number and checksum. A stream's own header and
        # checksum are never read, and neither are some bits of the Huffman tables.
        assert set(range(4, 14)) <= refused
        assert len(stream) / 2 < len(refused) < len(stream)


def test_an_error_in_a_late_block_gets_its_line_in_the_file(save, monkeypatch):
    def reject_block(block):
        if b"bad" in block:
            raise BlockError(block.count(b"\n", 0, block.index(b"bad")), "no")

    monkeypatch.setattr(dump_blocks, "BLOCK_BYTES", 7)
    with pytest.raises(AskmillError, match="line 21: no"):
        list(map_records(save("d", "good\n" * 20 + "bad\n"), b"\n", reject_block))
