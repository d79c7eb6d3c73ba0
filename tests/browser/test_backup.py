"""Keeping progress from a browser that would delete it."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.reading import inaccessible, record, store
from tests.browser.reading import tides as tides

DAY = 86_400
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


def answer_requests_to_persist(page, granted):
    page.add_init_script(f"""
      window.calls = [];
      navigator.storage.persist = async () => (calls.push("persist"), {json.dumps(granted)});
      navigator.storage.persisted = async () => (calls.push("persisted"), false);
    """)


def earn(page, site):
    page.goto(site.url + "sun/")
    page.get_by_role("radio", name="The moon").check()
    assert page.evaluate("calls") == []
    before = page.locator("main").bounding_box()["y"]
    page.get_by_role("button", name="Check").click()
    page.wait_for_function("() => calls.length")
    assert page.locator("main").bounding_box()["y"] == before
    return page.get_by_role("complementary", name="Keep your progress")


def offers_on_a_visit(page, site, days_on):
    page.clock.set_fixed_time(time.time() + days_on * DAY)
    page.goto(site.url)
    page.wait_for_function("() => calls.length")
    return page.locator(".backup").count()


def test_lasting_storage_is_asked_for_once_something_is_earned(page, tides):
    answer_requests_to_persist(page, granted=True)
    expect(earn(page, tides)).to_have_count(0)
    assert page.evaluate("calls") == ["persist"]


def test_where_it_is_refused_a_backup_is_offered_out_of_the_way(page, tides):
    answer_requests_to_persist(page, granted=False)
    offer = earn(page, tides)
    main = page.locator("main").bounding_box()
    assert offer.bounding_box()["y"] >= main["y"] + main["height"]
    assert inaccessible(page) == []
    with page.expect_download() as download:
        offer.get_by_role("button", name="Save a backup").click()
    assert "stronger" in [
        e["item"] for e in json.loads(download.value.path().read_text())["records"]
    ]
    expect(offer).to_contain_text("tides-progress.json")


@pytest.mark.parametrize(("choice", "quiet"), [("Save a backup", 3), ("Not now", 30)])
def test_the_offer_returns_only_after_a_while_and_more_work(page, tides, choice, quiet):
    answer_requests_to_persist(page, granted=False)
    earn(page, tides).get_by_role("button", name=choice).click()
    assert offers_on_a_visit(page, tides, 365) == 0
    store(page, {("moon", "tides"): record()})
    assert offers_on_a_visit(page, tides, quiet - 1) == 0
    assert offers_on_a_visit(page, tides, quiet + 1) == 1


def test_firefox_prompts_only_when_the_reader_asks(new_context, tides):
    page = new_context(user_agent=FIREFOX).new_page()
    answer_requests_to_persist(page, granted=True)
    offer = earn(page, tides)
    assert page.evaluate("calls") == ["persisted"]
    offer.get_by_role("button", name="Ask this browser to keep it").click()
    expect(offer).to_contain_text("This browser will keep your progress")


def test_the_book_can_be_installed_from_any_page_under_a_sub_path(page, tides):
    page.goto(tides.url + "sun/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["name"], manifest["display"]) == ("Tides", "kStandalone")
    assert manifest["id"] == manifest["startUrl"] == manifest["scope"] == tides.url
    size = """async src => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }"""
    icons = json.loads(found["data"])["icons"]
    assert [page.evaluate(size, tides.url + icon["src"]) for icon in icons] == [
        "192x192",
        "512x512",
    ]
