"""The `quiz` directive."""

from ...kit import tag
from ...lesson.headings import heading
from ...lesson.page import Page
from ...lesson.registry import directive
from ...markup import Directive


class Quiz:
    """Holds the questions that count towards mastery."""


@directive("quiz")
def quiz(block: Directive, page: Page) -> str:
    """The scored questions that decide a lesson's mastery."""
    before = len(page.faults)
    title = page.inline(block.argument or page.text("quiz"), block.line)
    title = heading(page, 2, title, block.line, numbered=False)
    with page.within(Quiz()):
        body = page.blocks(block.body)
    if "<form" not in body and len(page.faults) == before:
        page.fault(block.line, "this quiz has no questions", "put a {question} inside it")
    retake = tag("button", page.text("retake"), type="button", data_do="retake")
    score = tag("div", tag("p", role="status"), retake, class_="score needs-script")
    return tag("section", title, body, score, class_="quiz")
