import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def open_page(path):
    """Yield the page in Chromium, and check that it raised no error and loaded only itself."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        urls, errors = set(), []
        page.on("request", lambda request: urls.add(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.absolute().as_uri())
        yield page
        assert (errors, urls) == ([], {path.absolute().as_uri()})
