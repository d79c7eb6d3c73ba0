"""Questions, guesses and quizzes."""

import random
from collections.abc import Sequence

from ..kit import Html, classes, tag
from ..lesson.headings import heading
from ..lesson.host import TaskLists
from ..lesson.page import Page
from ..lesson.records import Answer, Item
from ..lesson.registry import directive, role
from ..markup import Directive, Option, Task, split_lines
from .arguments import whole_number, words_and_target
from .boxes import kicker
from .challenges import xp_badge
from .choices import choices
from .demos import Demos
from .forms import Version, answer_box, form_markup
from .help import Helped, opening, refuse_nesting
from .keys import make_key
from .widgets import BRIDGE

XP = 4
VERSIONS = 6

_TYPED_OPTIONS = ("answer", "kind", "unit", "tolerance", "slips")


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


@directive("predict", options=("id", "multiple", *_TYPED_OPTIONS))
@directive(
    "question", options=("id", "multiple", "xp", "fresh", "versions", "sum", *_TYPED_OPTIONS)
)
def question(block: Directive, page: Page) -> str:
    """A question, or a guess that is made once and costs nothing."""
    name = page.required_id(block)
    refuse_nesting(block, page)
    xp = 0 if block.name == "predict" else whole_number(block, page, "xp", XP, range(1001))
    page.items.append(
        Item(name, block.name, xp, bool(page.around(Quiz)) and block.name == "question")
    )
    first, *others = _versions(block, page, name)
    return tag(
        "form",
        kicker(page, block.name, xp_badge(page, xp)),
        first,
        [tag("template", other) for other in others],
        id=name,
        class_=classes("box ask", block.name),
        data_item=block.name,
        data_xp=xp,
        autocomplete="off",
    )


@role("blank")
def blank(text: str, line: int, page: Page) -> str:
    """A box in a question's table, tree or sentence: {blank}`what it counts <expression>`."""
    if (version := page.around(Version)) is None:
        page.fail(line, "a {blank} must stand inside a question")
    words, expression = words_and_target(text)
    version.keys.append(make_key(version.block, page, Option(expression, line)))
    label = words or page.text("blank", number=len(version.keys))
    return answer_box(class_="blank", aria_label=label)


def _versions(block: Directive, page: Page, name: str) -> list[Html]:
    if not (fresh := block.options.get("fresh")):
        return [_version(page, name, Version(block), is_first=True)]
    versions: list[Html] = []
    kinds = set()
    before, demos = len(page.faults), len(page.state(Demos).by_id)
    for index in range(whole_number(block, page, "versions", VERSIONS, range(1, 51))):
        with page.python.scope(rng=random.Random(f"{page.source.id}/{name}/{index}")):
            page.python.run(split_lines(fresh.value, fresh.line))
            versions.append(_version(page, name, version := Version(block), is_first=not index))
        kinds.add(tuple(key.kind for key in version.keys))
        if len(page.state(Demos).by_id) > demos:
            page.fail(block.line, "a question with fresh numbers cannot hold a widget")
        if len(page.faults) > before:
            break
    if len({kind for kind in kinds if len(kind) == 1}) > 1:
        message = "some versions' answers look like probabilities, and others do not"
        page.fault(fresh.line, message, "add :kind: number, or :kind: probability")
    return list(dict.fromkeys(versions))


def _version(page: Page, name: str, version: Version, *, is_first: bool) -> Html:
    block, before = version.block, len(page.faults)

    def take_options(tasks: Sequence[Task]) -> str:
        if version.options:
            page.fault(tasks[0].line, "a question has one list of options", "indent the feedback")
        many = "multiple" in block.options
        version.options, version.correct = choices(page, tasks, many, f"{name}--prompt")
        version.right = [task.label.text.encode() for task in tasks if task.checked]
        return ""

    with page.within(version, item := Helped(), TaskLists(take_options)):
        prompt, help = Html(opening(block, page) + page.blocks(block.body)), item.help

    answer = block.options.get("answer")
    if sum(map(bool, (answer, version.options, version.keys))) != 1 and len(page.faults) == before:
        hint = "give it an :answer:, a task list of options, or {blank} boxes"
        page.fail(block.line, f"this {block.name} needs exactly one way to be answered", hint)
    if answer:
        version.keys.append(make_key(block, page, answer))
    if version.keys:
        page.modules.add(BRIDGE)
    if is_first:
        told = [version.correct or tag("p", tag("b", version.truth)), help["solution"]]
        page.answers.append(Answer(name, block.name, prompt, tag("div", told)))

    return form_markup(page, name, version, prompt, help)
