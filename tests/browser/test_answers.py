"""Answers: how they are marked, and how they are kept."""

import shutil

from playwright.sync_api import expect

from tests.browser.conftest import enter
from tests.browser.hosting import host
from tests.conftest import ROOT, build_site, write_book
from tests.kit.test_marking import CASES, TABLE
from tests.test_docs import examples


def pick_the_root(tab):
    tab.get_by_role("radio", name="√(L)").check()
    tab.locator("#maths button.primary").click()
    expect(tab.locator("#maths")).to_have_attribute("data-result", "correct")


def test_typed_answers_are_marked_in_the_browser_as_in_the_build(page, tmp_path):
    keys = list(TABLE)
    questions = [f":::{{question}}\n:id: q{n}\n:answer: {key}\n:::" for n, key in enumerate(keys)]
    config = 'title = "T"\nquestions.kind = "probability"'
    book = write_book(tmp_path, {"site.toml": config, "content/index.md": "\n".join(questions)})
    with host(build_site(book, tmp_path / "_site")) as server:
        page.goto(server.url)
        for key, entry, result in CASES:
            form = page.locator(f"#q{keys.index(key)}")
            enter(form.locator("[name=answer]"), entry)
            expect(form).to_have_attribute("data-result", result)


def test_six_parts_make_full_marks_and_an_unread_entry_spends_no_attempt(page, pendulum):
    page.goto(pendulum.url + "period/")
    boxes = page.locator("#parts [name=answer]")
    for part in range(5):
        boxes.nth(part).fill(str(part + 1))
    enter(boxes.last, "six")
    expect(page.locator("#parts")).to_have_attribute("data-result", "unread")
    enter(boxes.last, "6")
    expect(page.locator(".score")).to_contain_text("Score: 1 of 3")
    page.get_by_text("Take the quiz again").click()
    expect(boxes.first).to_have_value("")
    expect(page.locator(".score")).to_contain_text(
        "Score: 0 of 3, with 0 answered. Lesson mastery: 33%"
    )


def test_two_tabs_keep_each_others_answers(page, pendulum):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(pendulum.url + "period/")
    pick_the_root(page)
    enter(other.locator("#long [name=answer]"), "4.01 s")
    for tab in (page, other):
        expect(tab.locator("form[data-result=correct]")).to_have_count(2)
    page.reload()
    expect(page.locator(".total-xp")).to_have_text("8 XP")


def test_answers_follow_their_questions_through_edits_and_stay_in_their_book(page, tmp_path):
    book = shutil.copytree(ROOT / "tests/books/pendulum", tmp_path / "book")
    with host(tmp_path) as server:
        build_site(book, tmp_path / "a")
        page.goto(server.url + "a/period/")
        pick_the_root(page)

        old, options = book / "content/01-period.md", "- [x] $\\sqrt{L}$\n- [ ] $\\frac{1}{L}$"
        text = old.read_text().replace(options, "\n".join(reversed(options.split("\n"))))
        old.unlink()
        write_book(
            book, {"content/07-period.md": text.replace("Which", "So which"), "content/1-a.md": ""}
        )
        build_site(book, tmp_path / "a")
        page.reload()
        expect(page.locator("#maths")).to_contain_text("So which")
        expect(page.get_by_role("radio", name="√(L)")).to_be_checked()

        config = book / "site.toml"
        config.write_text(config.read_text().replace("Swings", "Other swings"))
        build_site(book, tmp_path / "b")
        page.goto(server.url + "b/period/")
        expect(page.locator(".score")).to_contain_text("A first try earns full marks")
        expect(page.locator(".total-xp")).to_have_text("0 XP")


def test_with_storage_blocked_or_full_everything_works_with_one_notice(new_context, pendulum):
    for script in (
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('full') }",
    ):
        tab = new_context().new_page()
        tab.add_init_script(script)
        tab.goto(pendulum.url + "period/")
        pick_the_root(tab)
        expect(tab.locator(".total-xp")).to_have_text("4 XP")
        expect(tab.locator(".notice")).to_have_count(1)


def test_unreadable_progress_is_set_aside(page, pendulum):
    page.goto(pendulum.url + "period/")
    pick_the_root(page)
    page.goto(pendulum.url + "tinkerbook-offline.json")  # A lesson would set it aside at once.
    page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{broken'")
    page.goto(pendulum.url + "period/")
    pick_the_root(page)
    expect(page.locator(".notice")).to_have_count(1)
    assert page.evaluate("Object.values(localStorage).filter((v) => v === '{broken').length") == 2


def test_a_books_own_kind_of_question_is_marked_in_the_browser(page, tmp_path):
    [kind], lesson = examples("questions.md", "python"), examples("questions.md", "markdown")[-1]
    config = 'title = "T"\npackages = ["kinds"]'
    files = {"site.toml": config, "kinds.py": kind, "content/index.md": lesson}
    with host(build_site(write_book(tmp_path, files), tmp_path / "_site")) as server:
        page.goto(server.url)
        for entry, result in [("12", "unread"), ("tacos", "wrong"), ("Enlist", "correct")]:
            enter(page.locator("[name=answer]"), entry)
            expect(page.locator("form")).to_have_attribute("data-result", result)
