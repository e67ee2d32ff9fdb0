"""Extracted pages to the articles and redirects tables, in one pass."""

from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from askmill.io.tables import iter_batches
from askmill.kb.sources.wikipedia.dump import Page
from askmill.kb.tables import ARTICLES, REDIRECTS, ArticleRow, RedirectRow
from askmill.runtime.counts import Counts

PAGES_PER_GROUP = 2000
REPORTED_KINDS = ("too_large", "too_deep", "not_text")


def write_page_tables(pages: Iterable[Page], articles_path: Path, redirects_path: Path) -> Counts:
    counts = Counts(notes={"redirects": 0})
    with (
        ARTICLES.open_writer(articles_path) as write_articles,
        REDIRECTS.open_writer(redirects_path) as write_redirects,
    ):
        for batch in iter_batches(enumerate(pages, 1), PAGES_PER_GROUP):
            articles: list[ArticleRow] = []
            redirects: list[RedirectRow] = []
            for number, page in batch:
                if page.kind == "article":
                    articles.append({"page": number, "title": page.title, "text": page.text})
                elif page.kind == "redirect":
                    redirects.append({"page": number, "title": page.title, "target": page.text})
                else:
                    counts.rejected[page.kind] += 1
                if page.kind in REPORTED_KINDS:
                    tqdm.write(f"Skipped {page.title}: {page.kind}")
            write_articles(ARTICLES.build_batch(articles))
            write_redirects(REDIRECTS.build_batch(redirects))
            counts.read += len(batch)
            counts.kept += len(articles) + len(redirects)
            counts.notes["redirects"] += len(redirects)
    return counts
