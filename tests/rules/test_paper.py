"""A sheet is blank and matches its key, whatever the browser has stored."""

from tests.rules.conftest import until_caught_up

SHEET = """all.map((e) => e.matches("input") ? [e.value, e.checked] : e.textContent)"""
PARTS = "main input, .prompt, .verdict, .description, .live, .editor"
HEADINGS = """all.map((e) =>
  [e.closest("a")?.hash.slice(1) ?? e.closest(".box").id, e.textContent]).sort()"""


def on_paper(reader):
    reader.run("dispatchEvent(new Event('beforeprint'))")
    sheet = reader.ask(SHEET, PARTS)
    reader.run("dispatchEvent(new Event('afterprint'))")
    return sheet


def test_a_sheet_is_blank_whatever_the_teacher_has_done(reader, workshop):
    reader.go(workshop.url + "planks/")
    blank = on_paper(reader)
    until_caught_up(reader)
    reader.enter("#guess [name=answer]", "11")
    reader.enter("#plank [name=width]", "25")
    reader.click("#double .solution summary")
    reader.click("#double .another")
    reader.click("#tools input")
    reader.show("#triple")
    reader.type("#triple textarea", "the answer")
    until_caught_up(reader)
    screen = reader.ask(SHEET, PARTS)
    assert on_paper(reader) == blank != screen
    assert reader.ask(SHEET, PARTS) == screen
    reader.enter("#plank [name=height]", "4")
    assert reader.sees("#plank .description", "25 by 4")


def test_the_key_matches_the_sheet_number_for_number_in_its_own_words(reader, workshop):
    reader.go(workshop.url + "planks/")
    reader.enter("#nested [name=width]", "25")
    sheet = reader.ask(HEADINGS, ".box > .kicker > :first-child")
    reader.go(workshop.url + "planks/answers.html")
    assert reader.ask(HEADINGS, ".box > .kicker > a") == sheet
    key = " ".join(reader.ask("e.innerText", "main").split())
    for words in [
        "Set “Height” to 30. Set “Width” to 30. Press “Halve”. Turn on “Painted”.",
        "A dozen is twelve. Two dozen is 24.",
        "A saw It has teeth.",
        "23 That adds two.",
    ]:
        assert words in key
    assert "25 by" not in key
