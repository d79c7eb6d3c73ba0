"""Challenges: goals for a demo, which the build proves can be met."""

import re
from collections.abc import Iterator
from itertools import groupby

from ...diagnostics import suggest
from ...kit import Html, Widget, tag
from ...kit.expressions import is_met
from ...kit.play import Event, apply
from ...lesson.page import Page
from ...lesson.records import Answer, Item
from ...lesson.registry import directive
from ...markup import Directive, Option
from ..arguments import whole_number
from ..boxes import kicker
from .finding import Demos, find_demo

XP = 8

_STEP = re.compile(
    r"""[\s,;]*(?P<name>\w+(?:\[\d+\])?)\s*
    (?: =\s*(?:"(?P<quoted>[^"]*)"|(?P<bare>.*?)(?=\s*[;\n]|,\s*[^\W\d]|\s+[\w\[\]]+\s*=|\s*\Z))
      | (?:\((?P<argument>[^)]*)\))?\s*(?:\*\s*(?P<times>\d{1,3}))? )""",
    re.X,
)


@directive("challenge", options=("id", "goal", "solution", "xp"))
def challenge(block: Directive, page: Page) -> str:
    """A goal for the demo named in the argument."""
    name, prompt = page.required_id(block), page.blocks(block.body)
    for needed, example in (("goal", "posterior > 0.5"), ("solution", "prior=15%")):
        if not block.options.get(needed, Option("", 0)).value:
            page.fail(block.line, f"this challenge has no :{needed}:", f"add :{needed}: {example}")
    goal, solution = block.options["goal"], block.options["solution"]
    xp = whole_number(block, page, "xp", XP, range(1001))
    page.items.append(Item(name, "challenge", xp))

    def finish() -> str:
        demo = find_demo(page, block.argument, block.line)
        start, steps = demo.widget, _steps(solution, page)
        if _holds(start, goal, page):
            page.fail(
                goal.line, "the goal is met before the reader does anything", "make it harder"
            )
        end = _replay(start, steps, solution, page)
        if not _holds(end, goal, page):
            values = ", ".join(
                f"{k} = {v.show(getattr(end, k))}" for k, v in end._values.items() if v.label
            )
            page.fail(
                solution.line,
                "the solution does not meet the goal",
                values and f"it gives {values}",
            )
        demo.goals.append(goal.value)
        page.answers.append(Answer(name, "challenge", prompt, _in_words(start, steps, solution)))
        return tag(
            "div",
            kicker(page, "challenge", xp_badge(page, xp)),
            prompt,
            tag("p", class_="verdict", role="status"),
            id=name,
            class_="box challenge",
            data_challenge=start.id,
            data_index=len(demo.goals) - 1,
            data_xp=xp,
        )

    page.state(Demos).watchers.append(placeholder := page.defer(finish))
    return placeholder


def xp_badge(page: Page, xp: int) -> Html:
    """What an item is worth."""
    return tag("span", page.text("xp", xp=xp), class_="xp") if xp else Html()


def read_solution(solution: str) -> Iterator[Event]:
    """The events in steps such as `prior=15%, heads*7, remove(2)`."""
    text, at = solution.rstrip(",; "), 0
    while at < len(text):
        if not (step := _STEP.match(text, at)):
            raise ValueError(f"cannot read the solution from {text[at:].strip()!r}")
        at = step.end()
        if (entry := step["quoted"] if step["bare"] is None else step["bare"]) is not None:
            yield Event("set", step["name"], entry)
        else:
            yield from [Event("press", step["name"], step["argument"])] * int(step["times"] or 1)


def _steps(solution: Option, page: Page) -> list[Event]:
    try:
        return list(read_solution(solution.value))
    except ValueError as problem:
        page.fail(solution.line, str(problem), "list controls and actions: prior=15%, heads*3")


def _replay(widget: Widget, steps: list[Event], solution: Option, page: Page) -> Widget:
    for seed, step in enumerate(steps, start=1):
        is_press = step.kind == "press"
        known = [*widget._actions] if is_press else [name for name, _, _ in widget._controls()]
        if step.name not in known:
            what = "action" if is_press else "control"
            message = f"{type(widget).__name__} has no {what} {step.name!r}"
            page.fail(solution.line, message, suggest(step.name, known))
        with page.python.blamed(solution.line):
            try:
                widget = apply(widget, step._replace(seed=seed))
            except ValueError as problem:
                if is_press:
                    raise
                message = f"the solution's {step.name}={step.value} cannot be used"
                page.fail(solution.line, message, str(problem))
    return widget


def _in_words(widget: Widget, steps: list[Event], solution: Option) -> Html:
    """The solution for the answer key, by the labels that a reader sees."""
    told = []
    for step, run in groupby(steps):
        field, _, index = step.name.removesuffix("]").partition("[")
        label = (widget.label(field) or field.replace("_", " ")) + (index and f" {int(index) + 1}")
        times = len(list(run))
        told.append(
            f"{label}{f': {step.value}' * (step.value is not None)}{f' × {times}' * (times > 1)}"
        )
    return tag("p", "; ".join(told), data_solution=solution.value)


def _holds(widget: Widget, goal: Option, page: Page) -> bool:
    with page.python.blamed(goal.line):
        try:
            return is_met(widget, goal.value)
        except NameError as error:
            message = f"{type(widget).__name__} has no control or value {error.name!r}"
            page.fail(
                goal.line, message, suggest(error.name or "", [*widget._fields, *widget._values])
            )
