"""The report's search and layout, in Chromium."""

import pytest

from askmill.kb import tables as kb
from askmill.project import paths
from askmill.project.tables import read_table
from askmill.scoring.breakdowns import BREAKDOWNS
from askmill.squad import tables as squad
from tests.report.browser import open_page
from tests.report.project import MARKUP, create_project, edit_params, edit_rows, render_report

pytestmark = pytest.mark.slow

QUESTIONS = ["Where is it headquartered?", "Which art did Ødegård 🎻 Zoë buy?", "東京都庁", MARKUP]
SEARCH, SHOWN_ROWS = "#questions-squad input", "#questions-squad tbody tr:visible"
READ_MATCHES = """[...CSS.highlights.get("match")].map(
    (range) => range.startContainer.data.slice(range.startOffset, range.endOffset))"""
READ_MIN_FONT_SIZE = """Math.min(...[...document.querySelectorAll("main *")]
    .filter((element) => element.checkVisibility() && element.textContent.trim())
    .map((element) => parseFloat(getComputedStyle(element).fontSize)
        * (element.tagName == "text" ? element.getScreenCTM().a : 1)))"""


@pytest.fixture(scope="module")
def report_page(tmp_path_factory):
    directory = tmp_path_factory.mktemp("report")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.chdir(directory)
        create_project()
        ids = [row["id"] for row in read_table(squad.EXAMPLES) if row["split"] == "test"]
        questions = dict(zip(ids, QUESTIONS, strict=False))
        texts = {"answer": "x", "title": None}
        edit_rows(squad.EXAMPLES, lambda r: r | texts | {"question": questions.get(r["id"], "?")})
        edit_rows(kb.EXAMPLES, lambda row: row | {"subject_name": MARKUP})
        edit_params("squad", outside={"theirs": MARKUP}, backbone="models/" + "long" * 30)
        row = {"split": "test", "setup": None, "system": "both", "dimension": MARKUP}
        row |= {"question_count": 11, "bleu_4": 1.0, "rouge_l": 1.0}
        rows = [row | {"value": value} for value in (MARKUP, "other")]
        BREAKDOWNS.write(paths.get_breakdown_path("squad"), rows)
        render_report()
    with open_page(directory / paths.REPORT) as page:
        yield page


@pytest.fixture
def page(report_page):
    report_page.set_viewport_size({"width": 1280, "height": 800})
    report_page.reload()
    return report_page


@pytest.mark.parametrize(
    ("query", "row_count", "expected"),
    [
        ("art", 1, {"art"}),
        ("HEAD", 1, {"head"}),
        ("quartered", 0, set()),
        ("beyonce", 22, {"Beyoncé"}),
        ("zoe odegard", 1, {"Zoë", "Ødegård"}),
        ("ZOË", 1, {"Zoë"}),
        ("京都", 1, {"京都"}),
        ("(", 0, set()),
    ],
)
def test_search_matches_word_starts_without_accents_and_highlights(
    page, query, row_count, expected
):
    page.fill(SEARCH, "who")
    page.fill(SEARCH, query)
    assert page.locator(SHOWN_ROWS).count() == row_count
    assert set(page.evaluate(READ_MATCHES)) == expected
    assert page.inner_text("#questions-squad output") == f"{row_count} of 22"


def test_a_match_in_collapsed_evidence_is_shown_until_the_search_is_cleared(page):
    page.fill("#contexts input", "born")
    assert "was born in" in page.inner_text("#contexts details[open]")
    page.fill("#contexts input", "")
    assert page.locator("#contexts details[open]").count() == 0
    assert page.evaluate(READ_MATCHES) == []


def test_the_filter_applies_again_after_back(page):
    page.fill(SEARCH, "art")
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector("#questions-squad output:text('1 of 22')")
    assert (page.input_value(SEARCH), page.locator(SHOWN_ROWS).count()) == ("art", 1)


def test_users_markup_stays_text(page):
    for section in ("summary", "scores", "questions-squad", "questions-kb"):
        assert MARKUP in page.text_content(f"#{section}")
    assert (page.title(), page.locator("img").count()) == ("Askmill report", 0)


def test_at_390_px_each_score_is_on_screen_with_its_system_and_no_text_is_tiny(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for cell in page.locator("#scores tbody tr > *").all():
        box = cell.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 390
    assert page.evaluate(READ_MIN_FONT_SIZE) >= 11.9


def test_train_and_dev_curves_differ_by_more_than_colour(page):
    dashes = [
        page.eval_on_selector(
            f"polyline.{loss}", "(line) => getComputedStyle(line).strokeDasharray"
        )
        for loss in ("train_loss", "dev_loss")
    ]
    assert dashes[0] == "none" != dashes[1]
