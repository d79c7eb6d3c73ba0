"""Front matter is read whole, and a draft is never published."""

import pytest

from tests.conftest import write_book
from tests.drafting import LESSON, article, faults, site
from tinkerbook.book import load

DRAFT = "---\ndraft: true\n---\n"


def urls(root, files, **how):
    book = load(write_book(root, files), **how)
    assert book.faults == ()
    return [source.url for source in book.sources]


@pytest.mark.parametrize(
    "front",
    [
        "---\nlast updated: today\ndraft: true\n---",
        "---\nog.image: a.png\ndraft: True\n---",
        '---\n"título": x\n"draft": "yes"\n---',
        "---\n# A comment\n\nlast updated: today\ndraft: true  # not yet\n---",
        "---\ndraft: TRUE # not yet\n...",
        "\n\n--- # settings\n  draft: on\n---  ",
        '---\n{"draft": true}\n---',
        "+++\ndate = 2020-01-01\ndraft = true\n+++",
        "+++\n\ndraft = true\n[extra]\na = 1\n+++",
    ],
)
def test_a_draft_is_left_out_however_it_says_so(tmp_path, front):
    assert urls(tmp_path, {LESSON: f"{front}\nSecret".encode()}) == [""]


@pytest.mark.parametrize(
    "front",
    [
        "---\nDraft: true\n---",
        "---\ndraft:true\n---",
        "---\ndraft = true\n---",
        "---\ndraft true\n---",
        "---\ndraft: maybe\n---",
        "---\ndraft: true\ndraft: false\n---",
        "---\nlast updated: [\ndraft: true\n---",
        "---\nlast updated: today\ndraft: true\n--",
        "+++\ndraft: true\n+++",
        "+++\ndraft = true",
        "----\ndraft: true\n----",
        "draft: true\n---",
        "<!-- Mine -->\n---\ndraft: true\n---",
        "---\ntitle: A\n---\n---\ndraft: true\n---",
    ],
)
def test_a_draft_that_cannot_be_read_stops_the_build(tmp_path, front):
    book = load(write_book(tmp_path, {LESSON: f"{front}\n\nSecret"}))
    assert {fault.path.name for fault in book.faults} == {"01-one.md"}


@pytest.mark.parametrize(
    "front",
    [
        "---\nlast updated: setting\n---",
        "---\na: setting\n...",
        "---\n# draft: setting\n---",
        "+++\na = 'setting'\n+++",
    ],
)
def test_front_matter_is_never_page_text(tmp_path, front):
    page = article(tmp_path, f"{front}\nWords.")
    assert "Words." in page and "setting" not in page


@pytest.mark.parametrize(
    "text",
    ["---\n\nWords, as here: these.\n\n---\n", "---\n\nWords", "```yaml\ndraft: true\n```\nWords"],
)
def test_a_rule_or_an_example_at_the_top_is_not_front_matter(tmp_path, text):
    assert "Words" in article(tmp_path, text)


@pytest.mark.parametrize(
    "setting",
    [
        "title: Problem #3",
        "title: #1 rule",
        "description: Thé # of heads",
        "description: See problem\n  #3 there",
        "symbols: {a: {meaning: Rule #2\n  }}",
        "title: !important things",
        "title: &more and more",
    ],
)
def test_words_that_yaml_would_drop_are_a_fault_at_their_line(tmp_path, setting):
    told = faults(tmp_path, f"---\nid: é\n{setting}\n---\n")
    assert len(told) == 1 and told[0].startswith(f"{LESSON}:3: YAML ") and "in quotes" in told[0]


@pytest.mark.parametrize(
    ("setting", "title"),
    [
        ('title: "Problem #3" # mine', "Problem #3"),
        ("title: C#\n# mine\ndate: today #3", "C#"),
        ("title: Odds  # for now", "Odds"),
        ("title: >-\n  Problem #3", "Problem #3"),
    ],
)
def test_real_comments_and_quoted_signs_are_read_as_meant(tmp_path, setting, title):
    assert f"<h1>{title}</h1>" in article(tmp_path, f"---\n{setting}\n---\n")


@pytest.mark.parametrize("index", ["index.md", "00-index.md"])
def test_a_draft_part_hides_all_below_it_but_from_the_preview(tmp_path, index):
    names = ["2-part/0-a.md", "2-part/deep/b.md", "2-part/c.qmd", "3-last.md"]
    files = {f"content/{name}": "Hi" for name in names} | {f"content/2-part/{index}": DRAFT}
    assert urls(tmp_path, files) == ["", "last/"]
    assert "last/index.html" in site(tmp_path, {})
    preview = load(tmp_path, drafts=True).sources
    assert [source.front.draft for source in preview] == [False, True, True, True, False]


def test_a_draft_home_page_gives_way_to_the_generated_one(tmp_path):
    home, one = load(
        write_book(tmp_path, {"content/index.md": DRAFT + "Secret", LESSON: ""})
    ).sources
    assert (home.is_generated, one.url) == (True, "one/")
