"""Real Chromium, and people who know only what their own page shows them."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import ROOT, need
from tests.support.web import web_server
from tests.support.wheel import install_wheel, wheel_env

PATIENCE_MS = 90_000
PHONE, TV = {"width": 360, "height": 640}, {"width": 640, "height": 360}
_UNWANTED = "SpareRendererForSitePerProcess,RenderDocument,BackForwardCache,PaintHolding"
# The whole browser's tests take a quarter longer, for a toolbar that nobody sees.
_PROGRAM = "chromium-headless-shell"
_MUTE = "if (location.host) localStorage.setItem('spinword-muted', 'yes')"
_FLAGS = [
    f"--disable-features={_UNWANTED}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--force-device-scale-factor=0.5",
    "--disable-audio-output",
    "--disable-site-isolation-trials",
    "--js-flags=--max-optimized-bytecode-size=0",  # no page lives long enough to repay it
]
# With no memory for pixels, a page is still styled, laid out, animated and hit by taps.
_NO_PIXELS = "--force-gpu-mem-available-mb=0"


@contextmanager
def chromium(*, pixels=False):
    """While it is open, this thread cannot run an asyncio test. Only screenshots need `pixels`."""
    program, flags = need(_PROGRAM), _FLAGS if pixels else [*_FLAGS, _NO_PIXELS]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


def installed_server(tmp_path_factory, config, **files):
    """Not yet started."""
    need(_PROGRAM)
    server = web_server(tmp_path_factory.mktemp("browser"), config, **files)
    server.env |= wheel_env(install_wheel(tmp_path_factory))
    return server


class Tab:
    """One person's browser, with cookies of its own."""

    def __init__(self, browser, server, viewport=PHONE, *, motion=False, sound=False, **options):
        self.context = browser.new_context(
            base_url=server.url,
            viewport=viewport,
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        if not sound:
            self.context.add_init_script(_MUTE)
        self.page, self.complaints = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error":
            self.complaints.append(message.text)

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def open(self, path):
        self.page.goto(path)
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def answer_taps_in_a_second(self):
        """By the page's watch, however slow the server is: taps are guarded only for so long."""
        self.page.evaluate("""() => {
          let now = performance.now();
          performance.now = () => now;
          addEventListener("click", () => (now += 1000), true);
        }""")

    def excuse(self, pattern):
        """Forgets complaints that the test has caused on purpose."""
        self.complaints[:] = [text for text in self.complaints if not re.search(pattern, text)]

    def leave(self):
        """By the page's own doing, so that the blank one keeps its origin.

        Chromium may ask for a page's icon after it has gone, and complains if that crosses origins.
        """
        if self.page.url != "about:blank":
            self.page.evaluate("setTimeout(() => location.assign('about:blank'))")
            self.page.wait_for_url("about:blank")

    def forget(self):
        self.page.evaluate("location.host && localStorage.clear()")
        self.leave()
        self.context.clear_cookies()
        self.complaints.clear()

    @property
    def code(self):
        return self(".stage").get_attribute("data-code")

    def join(self, code, name):
        self.open(f"/rooms/{code}").page.get_by_label("Your name").fill(name)
        self.press("Take a podium")
        expect(self(".podium .name", has_text=name)).to_be_visible()
        return self

    def violations(self):
        """Of every rule that axe-core has, whatever their impact."""
        if not (axe := ROOT / "node_modules/axe-core/axe.min.js").exists():
            pytest.skip("axe-core is not installed")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe.read_text("utf-8"))
        run = (
            "async () => (await axe.run({resultTypes: ['violations'], preload: false})).violations"
        )
        return [
            (found["id"], found["impact"], [node["html"] for node in found["nodes"]])
            for found in self.page.evaluate(run)
        ]
