"""A book's text and its apparatus: boxes, theorems, figures, tables, references and the rest."""

from . import (  # noqa: F401 (importing a module registers what is in it)
    boxes,
    citations,
    code,
    figures,
    files,
    layout,
    phrases,
    problems,
    references,
    tables,
    terms,
    theorems,
)
