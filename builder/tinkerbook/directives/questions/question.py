"""The `question` and `predict` directives, and the blanks inside them."""

import random
from collections.abc import Sequence

from ...diagnostics import suggest
from ...kit import Html, classes, tag
from ...kit.nodes import join
from ...kit.questions import Place
from ...lesson.host import TaskLists, catch_stray_option
from ...lesson.page import Page
from ...lesson.records import Answer, Item
from ...lesson.registry import directive, role
from ...markup import Directive, Option, Task, split_lines
from ..arguments import whole_number, words_and_target
from ..boxes import kicker
from ..demos.challenges import xp_badge
from ..demos.finding import Demos
from ..demos.widgets import BRIDGE
from ..help import opening, refuse_nesting
from .choices import add_choices
from .forms import form_markup
from .keys import KINDS, add_key
from .quiz import Quiz
from .version import Version

XP = 4
VERSIONS = 6

# Its kind adds to these.
OPTIONS = {
    "predict": ("id", "answer", "kind"),
    "question": ("id", "answer", "kind", "xp", "fresh", "versions"),
}
KINDS_OPTIONS = ("multiple", *(option for kind in KINDS.values() for option in kind.takes))


@directive(*OPTIONS, options=None)
def question(block: Directive, page: Page) -> str:
    """A question, or a guess that is made once and costs nothing."""
    name, is_scored = page.required_id(block), block.name == "question"
    refuse_nesting(block, page)
    catch_stray_option(page, block, [*OPTIONS[block.name], *KINDS_OPTIONS])
    xp = whole_number(block, page, "xp", XP, range(1001)) if is_scored else 0
    page.items.append(Item(name, block.name, xp, is_scored and bool(page.around(Quiz))))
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
    if (version := page.around(Version)) is None or version.in_help:
        page.fail(line, "a {blank} must stand inside a question, and not in its hint or solution")
    words, expression = words_and_target(text)
    key = add_key(version, page, Option(expression, line))
    return join(key.render(Place(words or page.text("blank", number=len(version.keys)))))


def _versions(block: Directive, page: Page, name: str) -> list[Html]:
    if not (fresh := block.options.get("fresh")):
        if versions := block.options.get("versions"):
            page.fault(versions.line, ":versions: needs :fresh:", "say what changes, or remove it")
        return [_version(page, Version(block, name), is_first=True)]
    forms: list[Html] = []
    kinds = set()
    before, demos = len(page.faults), len(page.state(Demos).by_id)
    for index in range(whole_number(block, page, "versions", VERSIONS, range(1, 51))):
        with page.python.scope(rng=random.Random(f"{page.source.id}/{name}/{index}")):
            page.python.run(split_lines(fresh.value, fresh.line))
            forms.append(_version(page, version := Version(block, name), is_first=not index))
        kinds.add(tuple(map(type, version.keys)))
        if len(page.state(Demos).by_id) > demos:
            page.fail(block.line, "a question with fresh numbers cannot hold a widget")
        if len(page.faults) > before:
            break
    if len(kinds) > 1 and len(page.faults) == before:
        message = "the answers of this question's versions are of different kinds"
        page.fault(fresh.line, message, "add :kind: number, or :kind: probability")
    return list(dict.fromkeys(forms))


def _version(page: Page, version: Version, *, is_first: bool) -> Html:
    block, before = version.block, len(page.faults)

    def take_options(tasks: Sequence[Task]) -> str:
        add_choices(version, page, tasks)
        return ""

    with page.within(version, TaskLists(take_options)):
        prompt = Html(opening(block, page) + page.blocks(block.body))
    answer = block.options.get("answer")
    is_sound = len(page.faults) == before
    if is_sound and sum(map(bool, (answer, version.choices, version.keys))) != 1:
        _check_options(version, page, KINDS_OPTIONS)
        hint = "give it an :answer:, a task list of options, or {blank} boxes"
        page.fail(block.line, f"this {block.name} needs exactly one way to be answered", hint)
    if answer:
        add_key(version, page, answer)
    if is_sound:
        _check_options(version, page, [name for key in version.answers for name in key.takes])
    if version.keys:
        page.modules.update((BRIDGE, *(type(key).__module__ for key in version.keys)))
    if is_first:
        told = tag("div", version.truth(), version.help["solution"])
        page.answers.append(Answer(version.name, block.name, prompt, told))
    return form_markup(page, version, prompt)


def _check_options(version: Version, page: Page, of_kind: Sequence[str]) -> None:
    """An option that the question's kind does not read would be ignored."""
    block = version.block
    known = {*OPTIONS[block.name], *of_kind} - {"kind" if version.choices else ""}
    known -= {"sum"} if block.name == "predict" else set()
    for name, option in block.options.items():
        if name in known:
            continue
        if name in (*KINDS_OPTIONS, *OPTIONS["question"]):
            message = f":{name}: means nothing for this kind of {block.name}"
            page.fault(
                option.line, message, f"remove it; here you can use {', '.join(sorted(known))}"
            )
        else:
            message = f"unknown option {name!r} for {{{block.name}}}"
            page.fault(option.line, message, suggest(name, known))
