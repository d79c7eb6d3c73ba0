"""How a cell is to be run and shown: from its options and tags, its page and the book."""

import difflib
import json
import re
from contextlib import suppress
from typing import NamedTuple, get_args

from ...book.config import Run
from ...book.notebooks import tags_of
from ...diagnostics import suggest
from ...lesson.page import Page
from ...markup import Directive
from ..arguments import flag, one_of, option

RUNS: tuple[Run, ...] = get_args(Run)
NOTEBOOK = "notebook"  # the session of a page that is one

_OPTIONS = ("id", "raises", "session", "run", "alt", "caption", "tags", "label", "name", "class")
_TAGS = (
    *(f"{verb}-{part}" for verb in ("hide", "remove") for part in ("cell", "input", "output")),
    *(f"run-{run}" for run in RUNS),
    *("remove-stdout", "remove-stderr", "raises-exception", "skip-execution"),
)
_QUARTO = {
    "include:false": "remove-cell",
    "echo:false": "remove-input",
    "output:false": "remove-output",
    "warning:false": "remove-stderr",
    "code-fold:true": "hide-input",
    "error:true": "raises-exception",
    "eval:false": "skip-execution",
}


class Options(NamedTuple):
    """The settings of one cell."""

    run: Run = "browser"
    session: str = ""
    must_raise: bool = False
    tags: frozenset[str] = frozenset()
    alt: str = ""
    caption: str = ""
    label: str = ""

    @property
    def may_raise(self) -> bool:
        return self.must_raise or "raises-exception" in self.tags

    @property
    def is_removed(self) -> bool:
        """Whether readers are not shown the code."""
        return not self.tags.isdisjoint(("remove-cell", "remove-input"))

    @property
    def mute(self) -> list[str]:
        """The kinds of output that are not shown."""
        is_silent = not self.tags.isdisjoint(("remove-cell", "remove-output"))
        kinds = ("stdout", "stderr", "display")
        return [kind for kind in kinds if is_silent or f"remove-{kind}" in self.tags]


def read_options(block: Directive, page: Page) -> Options:
    """In a notebook, a cell may also carry what other tools keep, which is passed over."""
    for key, given in block.options.items():
        if key in (*_OPTIONS, *_TAGS, "mystnb"):
            continue
        if not page.source.is_notebook or difflib.get_close_matches(key, _OPTIONS, 1, 0.75):
            page.fault(
                given.line, f"unknown option {key!r} for {{code-cell}}", suggest(key, _OPTIONS)
            )
    tags = {*tags_of(option(block, "tags")), *(tag for tag in _TAGS if flag(block, page, tag))}
    comments = (re.fullmatch(r"#\s?\| *([\w-]+): *(.*?)\s*", text) for _, text in block.body)
    in_comments = {found[1]: found[2].strip("\"'") for found in comments if found}
    tags.update(
        _QUARTO[key]
        for key in (f"{k}:{v}".lower() for k, v in in_comments.items())
        if key in _QUARTO
    )
    option(block, "class")
    for tag in sorted(tags.difference(_TAGS)):
        if close := difflib.get_close_matches(tag, _TAGS, 1, 0.85):
            page.fault(
                block.options["tags"].line, f"unknown tag {tag!r}", f"did you mean {close[0]!r}?"
            )
    tagged = [run for run in RUNS if f"run-{run}" in tags] + ["never"] * ("skip-execution" in tags)
    default = next(iter(tagged), page.source.front.cells.run or page.book.config.cells.run)
    run = one_of(block, page, "run", default, RUNS)
    if len({run, *tagged}) > 1:
        page.fail(block.line, "this cell has two ways to run", "keep one of them")
    return Options(
        run=RUNS[RUNS.index(run)],
        session=session_of(block, page),
        must_raise=flag(block, page, "raises"),
        tags=frozenset(tags),
        alt=option(block, "alt", _from_myst(block, "image", "alt")),
        caption=option(
            block,
            "caption",
            _from_myst(block, "figure", "caption")
            or in_comments.get("caption", in_comments.get("fig-cap", "")),
        ),
        label=option(
            block,
            "label",
            option(
                block, "name", _from_myst(block, "figure", "name") or in_comments.get("label", "")
            ),
        ),
    )


def session_of(block: Directive, page: Page) -> str:
    """The name of a cell's or an exercise's session, if it is in one."""
    if "session" in block.options and not option(block, "session"):
        page.fail(block.options["session"].line, "this session has no name", "write :session: main")
    return option(block, "session", NOTEBOOK * page.source.is_notebook)


def _from_myst(block: Directive, table: str, key: str) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(option(block, "mystnb"))[table][key]).strip()
    return ""
