"""Fixtures for the browser tests: the built site on loopback, and touch screens that open it.

The page forbids eval, so give `wait_for_function` a function, "() => ...", not an expression.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools import chromium
from tools.host import Host
from tools.project import DIST

TABLET = (1180, 820)
READY = """() => new Promise((resolve, reject) => {
  new PerformanceObserver((marks) => marks.getEntriesByName("pyrules-ready").length && resolve())
    .observe({ type: "mark", buffered: true });
  setTimeout(() => reject(new Error(`Never ready: ${document.body.innerText}`)), 60000);
})"""
IDLE_WORKERS = "window.Worker = class { postMessage() {} };"


def pytest_addoption(parser):
    parser.addoption("--all-engines", action="store_true", help="in Firefox and WebKitGTK too")


@pytest.fixture(scope="session")
def dist():
    """The folder of the built site. PYRULES_DIST names another than dist/."""
    folder = Path(os.environ.get("PYRULES_DIST", DIST)).resolve()
    assert (folder / "index.html").exists(), f"No site in {folder}: run `python build.py` first"
    return folder


@pytest.fixture(scope="session")
def site(dist):
    """The address of the site, under a sub-path, ending in a slash."""
    with Host(dist, max_age=600) as host:
        yield host.url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(executable_path=chromium.find()) as launched:
        yield launched


@pytest.fixture(scope="session")
def wait_ready():
    """`wait_ready(page)` waits for Python's first answer, as after `page.reload()`."""
    return lambda page: page.evaluate(READY)


def watch(context, folder, problems):
    def on_request(request):
        if not request.url.startswith((folder, "blob:", "data:")):
            problems.append(f"request for {request.url}")

    def on_console(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    context.on("request", on_request)
    context.on("console", on_console)
    context.on("weberror", lambda failure: problems.append(failure.error.stack or failure.error))


@pytest.fixture
def open_page(browser, site, wait_ready):
    """`open_page()` opens the site on a new touch device, and waits until it is ready.

    `size` is (width, height). `context=page.context` opens a second tab on the same device.
    With `cached=False` a new device makes no offline copy and no snapshot, which saves seconds.
    Other keywords go to Playwright's `new_context`. The test fails if a page throws, breaks its
    Content-Security-Policy or asks for anything outside its own folder.
    """
    contexts, problems = [], []

    def open_page(size=TABLET, *, url=site, context=None, ready=True, cached=True, **options):
        if context is None:
            viewport = {"width": size[0], "height": size[1]}
            options.setdefault("service_workers", "allow" if cached else "block")
            context = browser.new_context(**{"viewport": viewport, "has_touch": True, **options})
            if not cached:
                context.add_init_script(IDLE_WORKERS)
        if context not in contexts:
            watch(context, url.partition("#")[0].rpartition("/")[0] + "/", problems)
            contexts.append(context)
        page = context.new_page()
        page.goto(url, wait_until="load" if ready else "commit")
        if ready:
            wait_ready(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(open_page):
    """A first visit on a tablet, ready to roll."""
    return open_page()
