"""The theme on narrow screens, on older browsers, and opened from disk."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CSP
from tests.browser.hosting import host
from tests.browser.reading import FILES, inaccessible
from tests.browser.reading import tides as tides
from tests.conftest import build_site, write_book

TITLE = "Tides, Currents and Storm Surges: An Interactive Introduction to Coastal Oceanography"
OWN_CSS = ":root { --accent: light-dark(rgb(1, 2, 3), rgb(4, 5, 6)); --ink-soft: rgb(7, 8, 9) }"


@pytest.fixture(scope="module")
def restyled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("restyled")
    config = FILES["site.toml"].replace('"Tides"', f'"{TITLE}"')
    files = {**FILES, "site.toml": config, "theme/css/99-book.css": OWN_CSS}
    site = build_site(write_book(folder / "book", files), folder / "site")
    with host(site, headers={"Content-Security-Policy": CSP}) as server:
        yield server


@pytest.mark.parametrize("width", [320, 360, 641, 704, 1024, 1280])
def test_the_header_is_whole_and_stays_still_as_it_fills(page, restyled, width):
    page.set_viewport_size({"width": width, "height": 600})
    page.goto(restyled.url)
    page.evaluate("document.fonts.ready")
    still = [page.locator(selector) for selector in ("main", ".book-title", "[data-do=search]")]
    page.locator(".total-xp").evaluate("total => { total.textContent = '1,204 XP' }")
    before = [part.bounding_box() for part in still]
    page.evaluate("""() => {
      Object.assign(document.querySelector("#tb-reviews"), { hidden: false });
      document.querySelector("#tb-reviews .count").textContent = "128";
      document.querySelector("#tb-offline").dataset.state = "saving";
      document.querySelector("#tb-offline .state").textContent = "Saving offline…";
    }""")
    assert [part.bounding_box() for part in still] == before
    expect(page.get_by_role("link", name="Review 128")).to_be_visible()
    faults = """parts => parts.filter((part) => {
      const a = part.getBoundingClientRect();
      const overlaps = (other) => {
        const b = other.getBoundingClientRect();
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        return other !== part && across > 1 && down > 1;
      };
      const words = part.querySelector(".state") ?? part;
      const isCut = words.scrollWidth > words.clientWidth;
      return a.left < 0 || a.right > innerWidth || isCut || parts.some(overlaps);
    }).map((part) => part.outerHTML)"""
    assert page.locator(".masthead :is(a, button)").evaluate_all(faults) == []
    assert inaccessible(page) == []


@pytest.mark.parametrize("system", ["light", "dark"])
@pytest.mark.parametrize("chosen", [None, "light", "dark"])
def test_colours_follow_the_scheme_without_light_dark_and_print_light(
    page, restyled, system, chosen
):
    assert b"light-dark(r" not in next(restyled.folder.glob("assets/book-*.css")).read_bytes()
    page.emulate_media(color_scheme=system)
    page.goto(restyled.url + "moon/")
    if chosen:
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", chosen)
    light = ("rgb(36, 33, 28)", "rgb(1, 2, 3)")
    on_screen = light if (chosen or system) == "light" else ("rgb(233, 228, 218)", "rgb(4, 5, 6)")
    for media, (ink, accent) in (("screen", on_screen), ("print", light)):
        page.emulate_media(media=media)
        expect(page.locator("body")).to_have_css("color", ink)
        expect(page.locator(".opening .kicker")).to_have_css("color", accent)
        expect(page.locator("h2 .number").first).to_have_css("color", "rgb(7, 8, 9)")


def test_what_the_oldest_browsers_lack_is_filled_in(page, tides):
    page.add_init_script("""
      for (const name of Object.keys(Element.prototype)) {
        if (/^(aria|role$)/.test(name)) delete Element.prototype[name];
      }
      delete URL.canParse;
      delete String.prototype.isWellFormed;
    """)
    page.goto(tides.url)
    page.get_by_role("button", name="Search").click()
    expect(
        page.get_by_role("dialog", name="Search the book").get_by_role("status")
    ).to_be_attached()
    assert page.evaluate("[URL.canParse('a', location), URL.canParse('a')]") == [True, False]
    assert page.evaluate(r"['🌊', '\ud83c'].map((text) => text.isWellFormed())") == [True, False]


def test_from_disk_every_link_between_pages_opens_a_page(tab, tides):
    for file in ("moon/answers.html", "moon/index.html", "index.html"):
        tab.goto((tides.folder / file).as_uri())
        paths = tab.evaluate("[...document.links].map((link) => link.pathname)")
        assert paths and all(path.endswith(".html") for path in paths)
    tab.get_by_role("link", name="Start reading").click()
    expect(tab.locator("h1")).to_have_text("The moon")
    tab.get_by_role("link", name="Contents").click()
    expect(tab).to_have_url((tides.folder / "index.html").as_uri() + "#tb-contents")
