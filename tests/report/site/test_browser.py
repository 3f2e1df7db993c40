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


def test_every_page_is_typeset_and_fits(page, site):
    for path in site.glob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]
        widths = page.locator("math:visible").evaluate_all("all => all.map(math => math.clientWidth)")
        assert min(widths) > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_slider_changes_its_figure(page, site):
    page.goto((site / "pitman-yor-lemma-3.1.html").as_uri())
    curve, facts = page.locator(".charts .js-line").first, page.locator(".facts")
    before = curve.get_attribute("d"), facts.inner_text()
    page.get_by_label("Next a").click()
    assert page.locator("output").first.inner_text() == "4"
    assert curve.get_attribute("d") != before[0]
    assert facts.inner_text() != before[1]


def test_a_scripts_words_stay_text(page, site):
    page.goto((site / "index.html").as_uri())
    page.locator(".graph a", has_text="</script>").click()
    page.wait_for_selector(".charts svg")
    for place in ("h1", "figcaption", ".legendtext", ".annotation-text", ".xtitle", ".facts"):
        assert "<b>bold</b> {{ 7*7 }}" in page.locator(place).first.text_content()
    assert page.locator("img").count() == 0
