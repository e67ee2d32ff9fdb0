"""Large inputs, made by repeating the real excerpts under new ids."""

import bz2
import gzip
import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from xopen import xopen

from askmill.io.tables import iter_batches

from .project import PROSE_DUMP, SHARED

PAGE = re.compile(rb"  <page>.*?</page>\n", re.DOTALL)
ENTITY = re.compile(rb"(\bm[./][0-9a-z_]+|/entity/Q\d+)")
PAGES_PER_STREAM = 100  # as in Wikimedia's dumps
MARKED_UP = [SHARED / "wikipedia" / f"enwiki-{n}.xml.bz2" for n in ("206-pages", "table-markup")]


def write_wiki_dump(path: Path, sources: list[Path], copies: int) -> Path:
    """A multistream dump of the sources' pages, with a number in each later copy's titles."""
    exports = [bz2.decompress(source.read_bytes()) for source in sources]
    pages = [page for export in exports for page in PAGE.findall(export)]
    renamed = (
        page.replace(b"</title>", b" (%d)</title>" % copy, bool(copy))
        for copy in range(copies)
        for page in pages
    )
    streams = map(b"".join, iter_batches(renamed, PAGES_PER_STREAM))
    parts = [exports[0].partition(b"  <page>")[0], *streams, b"</mediawiki>\n"]
    with ThreadPoolExecutor() as threads:
        path.write_bytes(b"".join(threads.map(bz2.compress, parts)))
    return path


def write_truthy_dump(path: Path, lines: int) -> None:
    """Copies of one real item, and beside them `facts.txt`, which needs each copy's names."""
    item = (SHARED / "rdf" / "wikidata-truthy-Q8.nt").read_bytes()
    copies = range(-(-lines // item.count(b"\n")))
    path.parent.mkdir(parents=True)
    with xopen(path, "wb") as file:
        for copy in copies:
            renamed = item.replace(b"/Q8>", b"/Q%d>" % copy)
            file.write(renamed.replace(b"/m/016pp7", b"/m/0%d" % copy))
    path.with_name("facts.txt").write_text("".join(f"m.0{copy}\tp\tm.00\n" for copy in copies))


def write_squad_with_short_test(directory: Path, questions: int = 1500) -> Path:
    """The reduced files, with the test set cut at the first paragraph past so many questions."""
    directory.mkdir()
    for source in (SHARED / "squad").glob("*.gz"):
        (directory / source.name).write_bytes(source.read_bytes())
    test = directory / "du-test-v1.1.json.gz"
    kept = []
    for article in json.loads(gzip.decompress(test.read_bytes()))["data"]:
        for paragraph in article["paragraphs"]:
            if questions > 0:
                kept.append({"title": article["title"], "paragraphs": [paragraph]})
                questions -= len(paragraph["qas"])
    test.write_bytes(gzip.compress(json.dumps({"data": kept}).encode()))
    return directory


def write_repeated_squad(directory: Path, copies: int) -> Path:
    """Each later copy misspells some common words, as equal sentences are parsed only once."""
    directory.mkdir()
    for source in (SHARED / "squad").glob("*.gz"):
        text = gzip.decompress(source.read_bytes()).decode()
        with gzip.open(directory / source.name, "wt", compresslevel=1) as file:
            for copy in range(copies):
                file.write(_misspell_common_words(text, copy) + "\n")
    return directory


def _misspell_common_words(text: str, copy: int) -> str:
    """The length stays, and so do offsets."""
    for word in ("a", "and", "of", "in", "to", "is") if copy else ():
        text = text.replace(f" {word} ", f" {word[:-1]}{copy} ")
    return text


def write_repeated_kb(directory: Path, copies: int) -> Path:
    """The reduced kb files under new entity ids and names, and `dump.xml.bz2`."""
    directory.mkdir()
    for source in (SHARED / "kb").glob("*.gz"):
        with gzip.open(directory / source.name, "wb", compresslevel=1) as file:
            file.writelines(_iter_renumbered_copies(gzip.decompress(source.read_bytes()), copies))
    write_wiki_dump(directory / "dump.xml.bz2", [PROSE_DUMP], copies)
    return directory


def _iter_renumbered_copies(text: bytes, copies: int) -> Iterator[bytes]:
    marked = ENTITY.sub(lambda entity: entity[0] + b"\0", text)
    for copy in range(copies):
        renamed = marked.replace(b'"@en', b' %d"@en' % copy) if copy else marked
        yield renamed.replace(b"\0", b"%d" % copy)
