"""The markup of one version of a question."""

import json
from dataclasses import dataclass, field

from ..book.addresses import fingerprint
from ..kit import Html, Node, tag
from ..kit.marking import Key
from ..lesson.page import Page
from ..markup import Directive
from .help import folded


@dataclass
class Version:
    """One version of a question, as its body is converted."""

    block: Directive
    keys: list[Key] = field(default_factory=list)
    options: Html | None = None
    correct: Html | None = None
    right: list[bytes] = field(default_factory=list)

    @property
    def truth(self) -> str:
        """The typed answers, as the page reveals them."""
        return "; ".join(key.shown() for key in self.keys)


def form_markup(
    page: Page, name: str, version: Version, prompt: Html, help: dict[str, list[Html]]
) -> Html:
    """The prompt, the way to answer it, and the help that is folded beneath."""
    block, prompt_id, truth = version.block, f"{name}--prompt", version.truth
    # An answer from 0 to 1 is taken for a probability, though it may be a plain number.
    is_share = [key.kind for key in version.keys] == ["probability"]
    plainly = is_share and f" ({version.keys[0]._replace(kind='number').shown()})"
    verb = page.text("commit" if block.name == "predict" else "check")
    box = answer_box(id=f"{name}--answer", aria_describedby=prompt_id)
    entry = (
        "answer" in block.options
        and bool(version.keys)
        and [
            tag("label", page.text(f"your_{block.name}"), for_=f"{name}--answer"),
            box,
            version.keys[0].unit and tag("span", version.keys[0].unit, class_="unit"),
        ]
    )
    revealed = truth and tag(
        "p", page.text("answer_is"), " ", tag("b", truth), plainly, class_="truth"
    )
    if version.correct:
        revealed = tag("div", page.text("answer_is"), version.correct, class_="truth no-script")
    return tag(
        "div",
        tag("div", prompt, class_="prompt", id=prompt_id),
        version.options,
        tag("div", entry, tag("button", verb, class_="primary"), class_="entry"),
        tag("div", class_="verdict", role="status"),
        tag(
            "div",
            _calculator(block, page, version.keys),
            [folded("hint", page.text("hint"), hint) for hint in help["hint"]],
            folded("solution", page.text("give_up"), [revealed, help["solution"]]),
            class_="help",
            data_pagefind_ignore=True,
        ),
        class_="version",
        data_asked=fingerprint(
            *sorted(version.right), *(key.answer.encode() for key in version.keys)
        ),
        data_keys=json.dumps([key._asdict() for key in version.keys]) if version.keys else None,
    )


def answer_box(**attributes: object) -> Html:
    """A box for a typed answer."""
    return tag(
        "input", type="text", name="answer", spellcheck="false", autocapitalize="off", **attributes
    )


def _calculator(block: Directive, page: Page, keys: list[Key]) -> Node:
    if block.name == "predict" or not keys or keys[0].kind == "text":
        return None
    fill = None
    if written := block.options.get("sum"):
        worked = page.python.fill(*written)
        if (mark := keys[0].mark(worked)).result != "correct":
            message = f"the sum {worked!r} does not give the answer, {keys[0].shown()}"
            page.fault(written.line, message, mark.message or f"it gives {mark.read_as}")
        fill = tag("button", page.text("fill_sum"), type="button", data_sum=worked)
    box = tag(
        "input",
        type="text",
        name="sum",
        aria_label=page.text("calculator"),
        placeholder=page.text("sum_example"),
        spellcheck="false",
    )
    return folded("calculator needs-script", page.text("calculator"), [box, tag("output"), fill])
