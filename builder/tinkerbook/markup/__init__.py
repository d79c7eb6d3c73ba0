"""Lesson text to HTML: MyST-style Markdown with line numbers, maths and highlighted code."""

from .code import highlight
from .comments import without_comments
from .converter import Converter
from .host import MAX_DEPTH, Directive, Host, Line, Option, Task, split_lines
from .tex import MathError, Maths, Number, Typeset, token_kind

__all__ = [
    "MAX_DEPTH",
    "Converter",
    "Directive",
    "Host",
    "Line",
    "MathError",
    "Maths",
    "Number",
    "Option",
    "Task",
    "Typeset",
    "highlight",
    "split_lines",
    "token_kind",
    "without_comments",
]
