"""Reads where links lead: `(url "title")` after a link's text, and `[label]: url` definitions."""

import html
import re
from collections.abc import Mapping

from .nodes import Node, Paragraph, Target

_PLAIN = r"[^\s()\\]++|\\\S?"
_URL = rf"""(?:<(?P<bracketed>(?:[^<>\n\\]|\\.)*+)>
    |(?!<)(?P<bare>(?:{_PLAIN}|\((?:{_PLAIN}|\((?:{_PLAIN})*+\))*+\))++))"""
_TITLE = r"""(?P<title>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\))"""
_LABEL = r"\[(?P<label>(?:[^\[\]\\]|\\.){0,999}+)\]"

_INLINE = re.compile(rf"\(\s*+(?:{_URL}(?:\s++{_TITLE})?)?\s*+\)", re.VERBOSE)
_DEFINITION = re.compile(rf"{_LABEL}:\s*+{_URL}(?:\s++{_TITLE})?(?:\n|\Z)", re.VERBOSE)
_REFERENCE = re.compile(_LABEL)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&\#?\w{1,32};")


def label_key(label: str) -> str:
    """Labels match whatever their case and spacing."""
    return " ".join(label.split()).casefold()


def take_targets(paragraph: Paragraph) -> list[Node]:
    """The link definitions that open `paragraph`, then what is left of it."""
    lines = paragraph.lines
    nodes: list[Node] = []
    if lines and lines[0].text.startswith("["):
        text, at, taken = "\n".join(line.text.strip() for line in lines), 0, 0
        while (match := _DEFINITION.match(text, at)) and (key := label_key(match["label"])):
            nodes.append(_target(key, match)._replace(line=lines[taken].number))
            at, taken = match.end(), taken + match[0].count("\n")
        lines = lines[taken:] if at < len(text) else []
    return [*nodes, Paragraph(lines)] if lines else nodes


def find_target(
    text: str, start: int, end: int, targets: Mapping[str, Target]
) -> tuple[Target, int] | None:
    """Where the bracketed `text[start:end]` leads, and where that link ends, if it is one."""
    if match := _INLINE.match(text, end):
        return _target("", match), match.end()
    if not targets:
        return None
    label = text[start + 1 : end - 1]
    if match := _REFERENCE.match(text, end):
        label, end = match["label"] or label, match.end()
    target = targets.get(label_key(label))
    return (target, end) if target else None


def _target(label: str, match: re.Match[str]) -> Target:
    url, title = match["bracketed"] or match["bare"] or "", match["title"] or ""
    return Target(label, _unescape(url), _unescape(title[1:-1]))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: match[1] or html.unescape(match[0]), text)
