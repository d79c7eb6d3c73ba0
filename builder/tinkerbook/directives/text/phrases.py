"""Roles that set a few words in a style, and words that a setting stands for."""

import re

from ...diagnostics import suggest
from ...kit import tag
from ...lesson.page import Page
from ...lesson.registry import Role, role
from ..arguments import words_and_target

_OBJECTS = ("mod", "func", "class", "meth", "attr", "obj", "exc", "data", "const")
_ELEMENTS = {
    "sub": ("sub", "subscript"),
    "sup": ("sup", "superscript"),
    "kbd": ("kbd", "keyboard"),
    "code": ("code", "literal", "samp", "file", "command", "program", "envvar", "option"),
    "b": ("strong", "guilabel", "bdg", "badge"),
    "em": ("emphasis", "dfn", "title-reference"),
    "del": ("del", "delete", "strike"),
    "u": ("u", "underline"),
}


def _setting_in(element: str) -> Role:
    return lambda text, line, page: tag(element, text)


for _element, _names in _ELEMENTS.items():
    role(*_names, gives_way=True)(_setting_in(_element))


@role(*_OBJECTS, *(f"py:{kind}" for kind in _OBJECTS), gives_way=True)
def python_object(text: str, line: int, page: Page) -> str:
    """The name of something in Python, or after ~ only its last part. It is not a link."""
    words, name = words_and_target(text)
    return tag("code", words or (name.rpartition(".")[2].lstrip("~") if name[:1] == "~" else name))


@role("menuselection", gives_way=True)
def menu(text: str, line: int, page: Page) -> str:
    """A way through menus, with --> between its steps."""
    return tag("b", text.replace("-->", "▸"))


@role("abbr", gives_way=True)
def abbreviation(text: str, line: int, page: Page) -> str:
    """With what it stands for in brackets after it."""
    found = re.fullmatch(r"(.*?) *\((.*)\)", text, re.S)
    return tag("abbr", found[1], title=found[2]) if found else tag("abbr", text)


@role("{{")
def substitution(text: str, line: int, page: Page) -> str:
    """What `{{ name }}` stands for."""
    known = page.book.config.substitutions | page.source.front.substitutions
    if text not in known:
        hint = "for a computed value, write {eval}`name`; if the braces are meant, write \\{"
        page.fail(
            line, f"{{{{ {text} }}}} is not among the substitutions", suggest(text, known, hint)
        )
    return page.inline(known[text].strip(), line)
