"""These tests run in Chromium or, as `make test-browsers` has it, in those that BROWSERS names."""

import os

import pytest

from tests.browser.conftest import CSP
from tests.browser.hosting import host
from tests.conftest import ROOT, build_site
from tests.rules import readers

BROWSERS = os.environ.get("BROWSERS", "chromium").split()
PYTHON = "assets/python-*.zip"  # While the host holds this back, Python cannot start.
IS_WAITING = """(text) => /"held":|moves..:.{/.test(text.replace(/"spare".*/, ""))"""


@pytest.fixture(params=BROWSERS)
def reader(request):
    if request.param == "chromium":
        with request.getfixturevalue("browser").new_context() as context:
            yield readers.Chromium(context.new_page())
    else:
        with getattr(readers, request.param)() as driver:
            driver.set_window_size(1100, 800)
            yield readers.Driven(driver)


@pytest.fixture(scope="session")
def workshop_site(tmp_path_factory):
    return build_site(ROOT / "tests/books/workshop", tmp_path_factory.mktemp("workshop") / "site")


@pytest.fixture
def workshop(workshop_site):
    """A small book, of which the browser keeps nothing that would let Python start unasked."""
    headers = {"Content-Security-Policy": CSP, "Cache-Control": "no-store"}
    with host(workshop_site, headers=headers) as server:
        server.fail("sw.js")
        yield server


def until_caught_up(reader):
    """Wait until Python has dealt with all that the reader has done, on any page."""
    reader.lacks("[data-widget]:not([data-status=live])")
    reader.until(f"!Object.values(localStorage).some({IS_WAITING})")
