"""The built-in directives and roles, and what a book needs to add its own."""

from ..lesson.page import Page
from ..lesson.registry import directive, role
from ..markup import Directive
from . import (  # noqa: F401 (importing a module registers what is in it)
    boxes,
    cells,
    citations,
    context,
    demos,
    figures,
    maths,
    python,
    questions,
    references,
)

__all__ = ["Directive", "Page", "directive", "role"]
