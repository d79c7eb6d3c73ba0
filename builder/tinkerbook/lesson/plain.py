"""HTML as plain words, for titles, anchors and accessible names."""

import re
import unicodedata
from html import unescape
from html.parser import HTMLParser

_MATH = re.compile(r"<math\b[^<]*+(?:<(?!/?math\b)[^<]*+)*+</math>")
_TAG = re.compile(r"<[^<>]*>")
_SHAPES = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}"}


def plain(html: str) -> str:
    """The words of some HTML, with formulas written on one line."""
    return " ".join(unescape(_TAG.sub("", _MATH.sub(_linear, html))).split())


def _linear(math: re.Match[str]) -> str:
    reader = _MathReader()
    reader.feed(math[0])
    text = unicodedata.normalize("NFKC", "".join(reader.open[0]))
    return text.replace("&", "&amp;").replace("<", "&lt;")


class _MathReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[list[str]] = [[]]

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.open.append([])

    def handle_data(self, data: str) -> None:
        self.open[-1].append(data)

    def handle_endtag(self, tag: str) -> None:
        parts = self.open.pop() if len(self.open) > 1 else []
        text = "".join(parts)
        if (shape := _SHAPES.get(tag)) and shape.count("{") == len(parts):
            text = shape.format(*(p if re.fullmatch(r"[\w.]+", p) else f"({p})" for p in parts))
        self.open[-1].append(f"√({text})" if tag == "msqrt" else text)
