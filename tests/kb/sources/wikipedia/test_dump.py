import bz2
import gzip
from collections import Counter

import pytest

from askmill.errors import AskmillError
from askmill.io import dump_blocks
from askmill.kb.sources.wikipedia.dump import Page, read_pages
from askmill.runtime.shards import ResumableMap


def build_page(title, *texts, namespace=0, redirect=""):
    revisions = "".join(f"<revision><text>{text}</text></revision>" for text in texts)
    return (
        f"<page><title>{title}</title><ns>{namespace}</ns>{redirect}{revisions}</page>\n".encode()
    )


PARTS = [
    b'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n',
    build_page("Oss", "An old text.", "The Oss is a river."),
    build_page("Os", "#redirect[[oss#Course]]"),
    build_page("River Oss", "", redirect='<redirect title="Oss"/>'),
    build_page("Blank", ""),
    build_page("Talk:Oss", "Is it?", namespace=1),
    build_page("Knot", "{{" * 200),
    b"</mediawiki>\n",
]
XML = b"".join(PARTS)
PAGES = [
    Page("article", "Oss", "The Oss is a river."),
    Page("redirect", "Os", "Oss"),
    Page("redirect", "River Oss", "Oss"),
    Page("no_prose", "Blank"),
    Page("other_namespace", "Talk:Oss"),
    Page("too_deep", "Knot"),
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.xml", XML),
        ("d.xml.gz", gzip.compress(XML)),
        ("d.xml.bz2", bz2.compress(XML)),
        ("multistream.xml.bz2", b"".join(map(bz2.compress, PARTS))),
    ],
    ids=["plain", "gzip", "bz2", "multistream"],
)
def test_every_container_gives_the_same_pages(save, name, content):
    assert list(read_pages(save(name, content))) == PAGES


@pytest.mark.parametrize("name", ["d.xml", "d.xml.bz2"])
def test_blocks_and_workers_do_not_change_the_pages(save, tmp_path, monkeypatch, name):
    monkeypatch.setattr(dump_blocks, "BLOCK_BYTES", 50)
    monkeypatch.setattr(dump_blocks, "BZ2_BLOCK_BYTES", 50)
    monkeypatch.setenv("ASKMILL_WORKERS", "2")
    file = save(name, b"".join(map(bz2.compress, PARTS)) if "bz2" in name else XML)
    assert list(read_pages(file, ResumableMap(tmp_path / "state"))) == PAGES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.xml", XML[:-60], "line 7: the dump is truncated"),
        ("d.xml.bz2", b"".join(map(bz2.compress, PARTS[:-1])), "truncated"),
        ("d.xml.bz2", bz2.compress(XML)[:-9], "cannot be read"),
        ("d.xml.bz2", b"<html>Not found</html>", "cannot be read"),
        ("d.xml", b"<html>Not found</html>", "not a MediaWiki export"),
        ("d.xml", XML.replace(b"Is it?", b"a & b"), "line 6: not valid XML"),
    ],
    ids=range(6),
)
def test_a_broken_dump_is_named(save, name, content, message):
    with pytest.raises(AskmillError, match=rf"d\.xml.*{message}"):
        list(read_pages(save(name, content)))


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("enwiki-206-pages", {"article": 105, "redirect": 99, "other_namespace": 1, "no_prose": 1}),
        ("enwiki-table-markup", {"article": 5}),
        ("enwiki-2009-sample", {"article": 2, "redirect": 2}),
        (
            "aawiki-20260101-pages-meta-current",
            {"other_namespace": 505, "redirect": 1, "no_prose": 1},
        ),
    ],
)
def test_real_exports_are_read_whole(shared, name, kinds):
    path = shared / "wikipedia" / f"{name}.xml.bz2"
    counts = Counter(page.kind for page in read_pages(path))
    assert counts.total() == bz2.decompress(path.read_bytes()).count(b"<page>")
    assert counts == kinds
