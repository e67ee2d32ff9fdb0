"""A Wikipedia dump, or a directory of texts, to prose and redirects."""

from tqdm import tqdm

from askmill.config.params import Params
from askmill.kb.sources.wikipedia.dump import read_pages
from askmill.kb.sources.wikipedia.page_tables import write_page_tables
from askmill.kb.sources.wikipedia.plain_texts import read_texts
from askmill.kb.tables import ARTICLES, REDIRECTS
from askmill.project.stage import create_state_directory, run_stage
from askmill.project.tables import get_table_path
from askmill.runtime.counts import Counts
from askmill.runtime.shards import ResumableMap


def main(params: Params) -> Counts:
    source, mapper = params.kb.wikipedia, ResumableMap(create_state_directory())
    pages = read_texts(source) if source.is_dir() else read_pages(source, mapper)
    progress = tqdm(pages, "Extracting", unit=" pages", disable=None)
    return write_page_tables(progress, get_table_path(ARTICLES), get_table_path(REDIRECTS))


if __name__ == "__main__":
    run_stage(main)
