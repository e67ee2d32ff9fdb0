"""Reading a part of a bz2 file, whether it has many streams, as Wikipedia's, or one, as Wikidata's.

A stream is a sequence of blocks that decode independently. Each starts with a 48-bit magic number,
at any bit offset. Data contains one by chance once in 18 TB, and the checksum then fails.
"""

import io
from itertools import islice, pairwise
from pathlib import Path

import indexed_bzip2
from ahocorasick_rs import BytesAhoCorasick

BLOCK_MAGIC, END_MAGIC, MAGIC_BITS, CHECKSUM_BITS = 0x314159265359, 0x177245385090, 48, 32
HEADER = b"BZh9"
MAX_BLOCK_BYTES = 2**20
# An end magic number, its checksum, the padding to a whole byte, and the next stream's header.
MAX_BITS_BETWEEN_STREAMS = MAGIC_BITS + CHECKSUM_BITS + 7 + 8 * len(HEADER)

SHIFTED_MAGICS = [(magic, shift) for magic in (BLOCK_MAGIC, END_MAGIC) for shift in range(8)]
# At any bit offset within a byte, a magic number determines the next five bytes.
MAGIC_AUTOMATON = BytesAhoCorasick(
    [(magic << 8 - shift).to_bytes(7)[1:6] for magic, shift in SHIFTED_MAGICS]
)


def read_blocks(path: Path, start: int, end: int, max_bytes: int) -> bytes:
    """Decompress up to `max_bytes` from the blocks that start at a byte in [start, end)."""
    with path.open("rb") as file:
        file.seek(start)
        data = file.read(end - start + MAX_BLOCK_BYTES)
    boundaries, streams = _find_magic_numbers(data), []
    for (start_bit, magic), (end_bit, next_magic) in pairwise([*boundaries, (8 * len(data), 0)]):
        if start_bit >= 8 * (end - start):
            break
        if magic == BLOCK_MAGIC and next_magic:
            streams.append(_wrap_block(data, start_bit, end_bit))
        elif magic == BLOCK_MAGIC or end_bit - start_bit > MAX_BITS_BETWEEN_STREAMS:
            raise OSError(f"it is truncated or corrupt after byte {start + start_bit // 8:,}")
    if not streams:
        return b""
    try:
        # It is several times as fast as the standard library's decoder.
        with indexed_bzip2.open(io.BytesIO(b"".join(streams)), parallelization=1) as decoder:
            return b"".join(islice(iter(lambda: decoder.read(2**20), b""), max_bytes >> 20))
    except (RuntimeError, ValueError) as error:
        raise OSError(f"it is corrupt after byte {start:,}: {error}") from error


def _find_magic_numbers(data: bytes) -> list[tuple[int, int]]:
    """Return (bit offset, magic number) for each occurrence."""
    matches = []
    for index, byte_offset, _ in MAGIC_AUTOMATON.find_matches_as_indexes(data, overlapping=True):
        magic, shift = SHIFTED_MAGICS[index]
        start_bit = 8 * (byte_offset - 1) + shift
        if byte_offset and _read_bits(data, start_bit, start_bit + MAGIC_BITS) == magic:
            matches.append((start_bit, magic))
    return matches


def _read_bits(data: bytes, start_bit: int, end_bit: int) -> int:
    return (
        int.from_bytes(data[start_bit // 8 : -(-end_bit // 8)]) >> -end_bit % 8
        & (1 << end_bit - start_bit) - 1
    )


def _wrap_block(data: bytes, start_bit: int, end_bit: int) -> bytes:
    """Wrap one block as a stream, whose checksum equals that of its only block."""
    checksum = _read_bits(data, start_bit + MAGIC_BITS, start_bit + MAGIC_BITS + CHECKSUM_BITS)
    bits = (
        _read_bits(data, start_bit, end_bit) << MAGIC_BITS | END_MAGIC
    ) << CHECKSUM_BITS | checksum
    bit_count = end_bit - start_bit + MAGIC_BITS + CHECKSUM_BITS
    return HEADER + (bits << -bit_count % 8).to_bytes(-(-bit_count // 8))
