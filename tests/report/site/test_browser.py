import shutil

import pytest

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH to open the site in")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:  # It turns off background networking, and passes --no-sandbox itself.
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, site):
    """A page at a phone's width, which must log no error and ask for nothing outside the site."""
    page, errors, requests = browser.new_page(viewport={"width": 390, "height": 800}, offline=True), [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert errors == []
    assert requests
    assert [url for url in requests if not url.startswith(f"{site.as_uri()}/")] == []


def assert_typeset_and_fitting(page):
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]
    widths = page.evaluate(
        "[...document.querySelectorAll('math')].filter(m => m.checkVisibility()).map(m => m.clientWidth)"
    )
    assert min(widths) > 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("img").count() == 0


def test_the_pages_fit_a_phone_and_a_wide_formula_scrolls(page, site):
    for name in ("notation", "slips", "notation_"):
        page.goto((site / f"{name}.html").as_uri())
        assert_typeset_and_fitting(page)
    wide = page.locator("#step-astray .display").first
    assert wide.evaluate("box => box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX == 'auto'")


def test_a_slider_changes_its_figure_and_a_scripts_words_stay_text(page, site):
    page.goto((site / "index.html").as_uri())
    assert_typeset_and_fitting(page)
    assert page.locator(".graph svg").evaluate("graph => graph.getScreenCTM().a") == pytest.approx(1, abs=0.01)
    page.locator(".graph a", has_text="</script>").click()
    page.wait_for_selector(".charts svg")
    assert_typeset_and_fitting(page)
    for place in ("h1", "figcaption", ".legendtext", ".annotation-text", ".xtitle", ".facts", ".exercise"):
        assert "<b>bold</b> {{ 7*7 }}" in page.locator(place).first.text_content()
    bar, facts, cut_off = page.locator(".charts .point path"), page.locator(".facts"), page.locator("figure > p")
    before = bar.get_attribute("d"), facts.inner_text()
    assert cut_off.inner_text() == ""
    page.get_by_label("Next n").click()
    assert page.locator("output").inner_text() == "2"
    assert bar.get_attribute("d") != before[0]
    assert facts.inner_text() != before[1]
    assert "{{ 7*7 }}” runs off the top" in cut_off.inner_text()
