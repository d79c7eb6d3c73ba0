"""Widgets, live values and challenges, as the build checks them."""

import pytest

from tests.conftest import tinkerbook, write_book
from tests.drafting import LESSON, article, faults

CONFIG = 'title = "T"\npackages = ["bayes"]'
CROWD = ":::{widget} bayes.widgets.Population\n:id: crowd\n:::\n"


def book(text):
    return {"site.toml": CONFIG, LESSON: text}


def challenge(goal, solution, demo="crowd"):
    return book(
        f":::{{challenge}} {demo}\n:id: c\n:goal: {goal}\n:solution: {solution}\n:::\n{CROWD}"
    )


def test_a_widget_and_its_live_values_are_drawn_by_the_build(tmp_path):
    page = article(tmp_path, book("Just {live}`crowd.posterior:.0%`.\n\n" + CROWD))
    assert 'data-live="crowd" data-index="0">9%</span>' in page
    assert '<output data-value="posterior" aria-live="off">9.2%</output>' in page


def test_options_can_relabel_a_control_and_may_follow_a_blank_line(tmp_path):
    page = article(tmp_path, book(CROWD.replace(":id:", "\n:prior.label: Spam\n\n:id:")))
    assert '<label for="crowd--prior">Spam</label>' in page


@pytest.mark.parametrize(
    "solution",
    [
        "prior=15%",
        "prior = 15%, hit_rate = 95%",
        "prior=15% hit_rate=0.95",
        'prior="3 in 20"',
        "prior=0.15",
    ],
)
def test_a_solution_is_replayed(tmp_path, solution):
    assert faults(tmp_path, challenge("posterior > 0.5", solution)) == []


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (
            challenge("posterior > 0.05", "prior=15%"),
            "3: the goal is met before the reader does anything",
        ),
        (
            challenge("posterior > 0.5", "prior=2%"),
            "4: the solution does not meet the goal / it gives posterior = 16.9%",
        ),
        (
            challenge("postrior > 0.5", "prior=15%"),
            "3: Population has no control or value 'postrior' / did you mean 'posterior'?",
        ),
        (
            challenge("posterior > 0.5", "prio=15%"),
            "4: Population has no control 'prio' / did you mean 'prior'?",
        ),
        (challenge("posterior > 0.5", "prior=x"), "4: the solution's prior=x cannot be used"),
        (
            challenge("posterior > 0.5", "prior=15%", "crwd"),
            "1: there is no widget 'crwd' on this page / did you mean 'crowd'?",
        ),
        (book(CROWD.replace(":id:", ":prior: 200%\n:id:")), "2: cannot use '200%' for prior"),
        (
            book(CROWD.replace(":id:", ":hitrate: 1%\n:id:")),
            "2: unknown option 'hitrate' for Population / did you mean 'hit_rate'?",
        ),
        (
            book(CROWD.replace("Population", "Populaton")),
            "1: bayes.widgets has no widget 'Populaton' / did you mean 'Population'?",
        ),
        (
            book(":::{python}\nk = 2\n:::\n{live}`k * crowd.prior`\n\n" + CROWD),
            "4: a {live} value cannot use 'k'",
        ),
        (book(CROWD.replace("crowd\n", "crowd\n:prior 5%\n")), "3: this looks like an option"),
        (book(CROWD.replace("crowd\n", "crowd\nprior: 5%\n")), "3: this looks like an option"),
        ({LESSON: CROWD}, "1: 'bayes' is not bundled for the browser"),
    ],
)
def test_a_mistake_stops_the_build_at_its_line(tmp_path, files, fault):
    [told] = faults(tmp_path, files)
    assert told.startswith(f"{LESSON}:{fault}")


DESCRIBED = "def describe(self): return 'Words.'"


def own_widget(root, members, options=""):
    source = "from tinkerbook.kit import *\nclass D(Widget):\n    n = Slider('N', 5)\n    "
    files = {
        "site.toml": 'title = "T"\npackages = ["own"]',
        "own.py": source + "\n    ".join(members),
        LESSON: f":::{{widget}} own.D\n{options}\n:::",
    }
    return tinkerbook("check", write_book(root, files)).stderr


@pytest.mark.parametrize(
    ("member", "options", "fault"),
    [
        ("", ":n.min: 10", "starts outside its new range"),
        ("", ":n.color: crimson", "unknown color 'crimson'"),
        ("def view(self): return tint('rgb(200,80,55)', 'a')", "", "is not a color"),
        ("def view(self): return tint('navy' if self.n > 50 else 'red', 'a')", "", "color 'navy'"),
        ("def veiw(self): return 'a'", "", "did you mean 'view'?"),
        ("def render(self): return 'a'", "", "nothing uses D.render"),
        ("layout = 'stacked'", "", "unknown layout"),
        ("def view(self): return tag('b', 1) + ' apples'", "", "shows markup, </b>, as text"),
        ("""def view(self): return f"{tag('b', 1)} apples" """, "", "shows markup"),
        ("def view(self): return self.describe", "", "call it, with ()"),
    ],
)
def test_a_mistake_in_a_books_own_widget_is_a_fault(tmp_path, member, options, fault):
    told = own_widget(tmp_path, [DESCRIBED, member], options)
    assert fault in told
    assert "Found 1 fault" in told


def test_a_widget_must_describe_itself(tmp_path):
    assert "D describes nothing" in own_widget(tmp_path, [])
    assert own_widget(tmp_path, [DESCRIBED], ":n.label: <b>N</b>\n:n.min: 10\n:n: 20") == ""
