"""Demos before Python is up, when it fails, and by link. The book here is not about Bayes."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import enter, until_live

PERIOD = "#swing [data-value=period]"
RUNTIME = "assets/pyodide-*"


def link(server, state):
    return f"{server.url}period/#{urlencode({'demo': 'swing', 'v': 1, 'state': json.dumps(state)})}"


def test_a_first_move_is_answered_before_python_and_all_input_is_kept(page, pendulum):
    pendulum.hold(RUNTIME)
    page.goto(pendulum.url + "period/")
    page.locator("#swing [type=range]").press("ArrowRight")
    expect(page.locator(PERIOD)).to_have_text("2.10 s")
    expect(page.locator("#swing")).to_have_attribute("data-status", "static")

    enter(page.locator("#swing [name=length]"), "2,5 m")
    page.locator("#swing").get_by_label("Moon").check()
    expect(page.locator("#swing .status")).to_contain_text("Your change is kept")
    enter(page.locator("#long [name=answer]"), "4.01")
    expect(page.locator("#long .verdict")).to_contain_text("held")
    pendulum.release()
    expect(page.locator(PERIOD)).to_have_text("7.81 s")
    expect(page.locator("#slow")).to_have_attribute("data-done", "")
    expect(page.locator("#long")).to_have_attribute("data-result", "correct")


def test_input_made_before_the_scripts_arrive_is_kept(page, pendulum):
    pendulum.hold("*/main.js")
    page.goto(pendulum.url + "period/", wait_until="commit")
    page.locator("#swing [name=length]").fill("4")
    enter(page.locator("#long [name=answer]"), "4.01")
    pendulum.release()
    expect(page.locator(PERIOD)).to_have_text("4.01 s")
    expect(page.locator("#long")).to_have_attribute("data-result", "correct")


def test_an_answer_opened_before_the_scripts_arrive_counts_as_shown(page, pendulum):
    pendulum.hold("*/main.js")
    page.goto(pendulum.url + "period/", wait_until="commit")
    page.locator("#long .solution summary").click()
    pendulum.release()
    expect(page.locator("#long")).to_have_attribute("data-state", "shown")
    expect(page.locator("#long .solution")).to_have_attribute("open", "")


def test_a_bad_value_gets_a_message_beside_its_box(page, pendulum):
    page.goto(pendulum.url + "period/")
    box = page.locator("#swing [name=length]")
    enter(box, "<img src=x onerror=alert(1)>")
    expect(box).to_have_accessible_description("Give a number, in m.")
    expect(page.locator(PERIOD)).to_have_text("2.01 s")
    enter(box, "4")
    expect(page.locator("#swing .problem")).to_have_count(0)


@pytest.mark.parametrize("fault", ["fail", "cut_off"])
def test_when_python_cannot_load_the_lesson_stays_whole_and_offers_a_way_on(tab, pendulum, fault):
    getattr(pendulum, fault)("*wasm*", *([503] if fault == "fail" else []))
    tab.goto(pendulum.url + "period/")
    expect(tab.locator("#swing")).to_have_attribute("data-status", "failed")
    expect(tab.locator("#swing .status")).to_contain_text("could not be downloaded")
    expect(tab.locator(PERIOD)).to_have_text("2.01 s")
    enter(tab.locator("#swing [name=length]"), "4")
    pendulum.mend()
    tab.locator("#swing").get_by_text("Try again").click()
    expect(tab.locator(PERIOD)).to_have_text("4.01 s")


def test_a_tab_whose_files_are_gone_after_a_redeploy_offers_a_reload(tab, pendulum):
    pendulum.fail("assets/python-*")
    tab.goto(pendulum.url + "period/")
    expect(tab.locator("#swing").get_by_text("Reload the page")).to_be_visible()


def test_a_worker_that_never_answers_is_reported(tab, pendulum):
    pendulum.alter("*/worker.js", lambda _: b"")
    tab.clock.install()
    tab.goto(pendulum.url + "period/")
    tab.clock.fast_forward("02:00")
    expect(tab.locator("#swing .status")).to_contain_text("Python did not answer")


@pytest.mark.parametrize("length", ["1.23", "2.34"], ids=["raises", "hangs"])
def test_one_broken_widget_leaves_the_others_working(tab, pendulum, length):
    tab.clock.install()
    tab.goto(pendulum.url + "period/")
    until_live(tab)
    enter(tab.locator("#fragile [name=length]"), length)
    enter(tab.locator("#swing [name=length]"), "4")
    if length == "2.34":
        tab.clock.fast_forward("02:00")
    expect(tab.locator("#fragile")).to_have_attribute("data-status", "failed")
    expect(tab.locator(PERIOD)).to_have_text("4.01 s")
    tab.locator("#fragile").get_by_text("Try again").click()
    until_live(tab)


def test_a_link_restores_the_exact_state_but_earns_nothing(page, new_context, pendulum):
    page.goto(pendulum.url + "period/")
    enter(page.locator("#swing [name=length]"), "14/3")
    page.locator("#swing").get_by_text("Copy link").click()
    page.wait_for_url("**#demo=*")
    assert page.url == link(pendulum, {"length": "14/3", "place": "earth"}).replace("+", "")

    other = new_context().new_page()
    other.goto(page.url)
    expect(other.locator(PERIOD)).to_have_text("4.33 s")
    enter(other.locator("#swing [name=length]"), "5")
    expect(other.locator(PERIOD)).to_have_text("4.49 s")
    expect(other.locator(".total-xp")).to_have_text("0 XP")
    other.locator("#swing").get_by_text("Reset").click()
    expect(other.locator(PERIOD)).to_have_text("2.01 s")
    enter(other.locator("#swing [name=length]"), "5")
    expect(other.locator(".total-xp")).to_have_text("8 XP")


@pytest.mark.parametrize(
    "state", [{"place": "<img src=x onerror=alert(1)>"}, {"length": "9**9**9"}, [1]]
)
def test_a_link_that_does_not_fit_starts_the_demo_afresh(page, pendulum, state):
    page.goto(link(pendulum, state))
    expect(page.locator(".notice")).to_contain_text("does not fit")
    until_live(page)
    expect(page.locator(PERIOD)).to_have_text("2.01 s")


def test_a_demo_shows_its_python_and_announces_its_result(page, pendulum):
    page.goto(pendulum.url + "period/")
    page.locator("#swing").get_by_text("Show the Python").click()
    expect(page.locator("#swing .source")).to_contain_text("class Pendulum(Widget):")
    enter(page.locator("#swing [name=length]"), "4")
    expect(page.locator("#tb-announcer")).to_have_text(
        "Period 4.01 s. It swings 15 times a minute."
    )
