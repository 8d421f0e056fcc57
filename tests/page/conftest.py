import chromium
import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium.find())
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser, server):
    """Open pages, each as a visitor of its own, with any options of `Browser.new_context`.

    Paths are relative to the server. An uncaught error or a blocked script fails the test.
    """
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(**options):
        usual = {"base_url": server.url, "viewport": {"width": 1280, "height": 720}}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", note_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
