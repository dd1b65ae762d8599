from contextlib import ExitStack, closing

import pytest

from tests.support.browser.tabs import PHONE, Tab, chromium
from tests.support.web import Visitor


@pytest.fixture(scope="module")
def browser(request, server):
    """It holds the event loop, so it opens after the server is stocked and lasts one module."""
    with chromium(pixels=getattr(request.module, "TAKES_SCREENSHOTS", False)) as browser:
        yield browser


@pytest.fixture(scope="module")
def spare_tabs():
    """A tab costs far more to open than to use again."""
    return []


@pytest.fixture
def new_tab(browser, server, spare_tabs):
    """One more browser, with no cookies. Neither it nor the server may log an error."""
    tabs, logged = [], len(server.log)

    def new_tab(viewport=PHONE):
        tabs.append(spare_tabs.pop() if spare_tabs else Tab(browser, server))
        tabs[-1].page.set_viewport_size(viewport)
        return tabs[-1]

    yield new_tab
    complaints = [complaint for tab in tabs for complaint in tab.complaints]
    for tab in reversed(tabs):
        tab.forget()
        spare_tabs.append(tab)
    assert complaints == []
    assert "ERROR" not in server.log[logged:]


@pytest.fixture
def visit(server):
    """Someone who needs no page."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Visitor(server)))
