"""Blocks whose lines are not Markdown: code, HTML and displayed maths."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from .comments import unclosed_comment, without_comments
from .host import Directive, Line, Option, split_lines
from .nodes import Code, Fault, Formula, Html, Node, Paragraph
from .signs import is_maths, is_wordy
from .spans import TAG


class Finished(NamedTuple):
    """A block's nodes, and the lines that it swallowed only because it was never closed."""

    nodes: list[Node]
    swallowed: list[Line]


class Raw(ABC):
    """A block that takes lines until it is `closed`."""

    def __init__(self, line: int, indent: int = 0) -> None:
        self.line = line
        self.indent = indent  # Columns to drop from each line.
        self.lines: list[Line] = []
        self.closed = False

    def accepts(self, text: str, indent: int) -> bool:
        """Whether the next line belongs here. `text` lacks its `indent` leading columns."""
        return True

    def add(self, line: Line, text: str, indent: int) -> None:
        """Take an accepted line."""
        self.lines.append(line)

    @abstractmethod
    def finish(self) -> Finished:
        """End the block."""

    def unclosed(self, what: str, hint: str) -> Finished:
        """Report the block, and give back what follows a blank line to be checked as usual."""
        blanks = (at for at, line in enumerate(self.lines) if not line.text.strip())
        rest = self.lines[next(blanks, len(self.lines)) :]
        return Finished([Fault(self.line, f"this {what} is never closed", hint)], rest)


def _joined(lines: Iterable[Line]) -> str:
    return "".join([line.text.rstrip(" \t") + "\n" for line in lines])


class IndentedCode(Raw):
    def accepts(self, text: str, indent: int) -> bool:
        return indent >= 4 or not text

    def finish(self) -> Finished:
        return Finished([Code(_joined(self.lines).rstrip("\n") + "\n", "", self.line)], [])


_LANGUAGE = re.compile(r"[\w+#./-]*")


class FencedCode(Raw):
    def __init__(self, line: int, indent: int, fence: str, info: str) -> None:
        super().__init__(line, indent)
        self.fence = fence
        self.language = without_comments(info).strip()

    def add(self, line: Line, text: str, indent: int) -> None:
        if indent < 4 and text.startswith(self.fence) and not text.strip(self.fence[0]):
            self.closed = True
        else:
            self.lines.append(line)

    def finish(self) -> Finished:
        if not self.closed:
            return self.unclosed("code fence", f"End the code with a line of {self.fence}")
        if not _LANGUAGE.fullmatch(self.language):
            hint = "Name only the language there, and start the code on the next line."
            return Finished([Fault(self.line, "the text after this fence would be lost", hint)], [])
        if self.language == "math":
            return Finished([Formula(_joined(self.lines).strip(), self.line + 1)], [])
        return Finished([Code(_joined(self.lines), self.language, self.line)], [])


_BLOCK_TAG = re.compile(
    r"</?(?:address|article|aside|base|blockquote|body|caption|center|col|colgroup|dd|details"
    r"|dialog|div|dl|dt|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe"
    r"|legend|li|link|main|menu|nav|ol|optgroup|option|p|search|section|summary|table|tbody|td"
    r"|tfoot|th|thead|title|tr|track|ul)(?:[ >]|/>|$)|<!doctype|<\?xml",
    re.IGNORECASE,
)
_VERBATIM_TAG = re.compile(r"<(pre|script|style|textarea)(?:[ >]|$)", re.IGNORECASE)
_ENCLOSING = re.compile(f"<!--|{_VERBATIM_TAG.pattern}")


class HtmlBlock(Raw):
    """Runs to a blank line outside any comment or script or, if `is_single`, to its closing tag."""

    def __init__(self, line: int, is_single: bool) -> None:
        super().__init__(line)
        self.is_single = is_single
        self.awaited = ""

    def accepts(self, text: str, indent: int) -> bool:
        return bool(text or self.awaited)

    def add(self, line: Line, text: str, indent: int) -> None:
        self.lines.append(line)
        text, at = text.lower(), 0
        while (at := text.find(self.awaited, at)) >= 0:
            self.awaited = ""
            if not (opener := _ENCLOSING.search(text, at)):
                break
            self.awaited = f"</{opener[1]}>" if opener[1] else "-->"
            self.line, at = line.number, opener.end()
        self.closed = self.is_single and not self.awaited

    def finish(self) -> Finished:
        if self.awaited == "-->":
            return self.unclosed("comment", unclosed_comment(self.line).hint)
        if self.awaited:
            return self.unclosed("HTML element", f"End it with {self.awaited}")
        return Finished([Html(_joined(self.lines)[:-1], self.lines[0].number)], [])


def open_html(line: int, text: str, in_paragraph: bool) -> Raw | None:
    """The HTML block that `text` starts, if any."""
    if _VERBATIM_TAG.match(text):
        return HtmlBlock(line, is_single=True)
    if _BLOCK_TAG.match(text) or (not in_paragraph and TAG.fullmatch(text)):
        return HtmlBlock(line, is_single=False)
    return None


_LABEL = re.compile(r" *\(([^\W\d][\w.:-]*)\)\s*")  # MyST's `$$ … $$ (label)`
_TEX_LABEL = re.compile(r"\\label *\{([^\W\d][\w.:-]*)\}")


class DisplayMaths(Raw):
    """As in LaTeX, a formula holds no blank line, so a lost closer cannot swallow the page."""

    def __init__(self, line: int, opener: str, closer: str) -> None:
        super().__init__(line)
        self.opener, self.closer = opener, closer

    def accepts(self, text: str, indent: int) -> bool:
        return bool(text)

    def add(self, line: Line, text: str, indent: int) -> None:
        text = text if self.lines else text[len(self.opener) :]
        self.lines.append(Line(line.number, text))
        self.closed = self.closer in text

    def finish(self) -> Finished:
        if not self.closed:
            return self.unclosed("formula", f"End it with {self.closer} before any blank line.")
        tex, _, after = _joined(self.lines).partition(self.closer)
        after = without_comments(after)
        if self.opener.startswith(r"\begin"):
            tex = self.opener + tex + self.closer
        label = _LABEL.fullmatch(after)
        if not (label or after.strip()) and (label := _TEX_LABEL.search(tex)):
            tex = tex.replace(label[0], "", 1)
        if label:
            options = {"label": Option(label[1], self.lines[-1].number)}
            return Finished(
                [Directive("math", "", self.line, options, split_lines(tex, self.line))], []
            )
        nodes: list[Node] = [Formula(tex.strip(), self.line)]
        if after := after.strip():
            nodes.append(Paragraph([Line(self.lines[-1].number, after)]))
        return Finished(nodes, [])


_DISPLAY = re.compile(r"\$\$(?!\$)|\\\[|\\begin\{((?:equation|align|gather|multline)\*?)\}")


def open_maths(line: int, text: str) -> Raw | None:
    """The displayed formula that `text` starts, unless it is the start of a sentence."""
    if not (match := _DISPLAY.match(text)):
        return None
    closer = rf"\end{{{match[1]}}}" if match[1] else "$$" if match[0] == "$$" else r"\]"
    inside, closed, after = without_comments(text[2:]).partition(closer)
    if closer == r"\]" and inside and (is_wordy(inside) if closed else not is_maths(inside)):
        return None
    if not match[1] and after.strip() and not _LABEL.fullmatch(after):
        return None
    return DisplayMaths(line, match[0], closer)
