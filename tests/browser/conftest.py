import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import Evening, launch


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def evening(browser, server):
    evening = Evening(browser, server)
    yield evening
    evening.close()
