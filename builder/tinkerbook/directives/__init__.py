"""The built-in directives and roles, and what a book needs to add its own."""

from ..lesson.numbering import LABELLING, numbered
from ..lesson.page import Page
from ..lesson.records import Entry
from ..lesson.registry import directive, role
from ..markup import Directive
from . import (  # noqa: F401 (importing a module registers what is in it)
    cells,
    context,
    demos,
    maths,
    python,
    questions,
    text,
)

__all__ = ["LABELLING", "Directive", "Entry", "Page", "directive", "numbered", "role"]
