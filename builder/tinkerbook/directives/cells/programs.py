"""Reading the code that a directive holds."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from ...bundle.imports import import_faults
from ...kit.cells.errors import Outcome
from ...kit.cells.magics import as_python
from ...lesson.page import Page
from ...markup import Directive, Line

PYTHON = ("", "python", "python3", "py", "ipython", "ipython3", "ipython2", "python2", "pyodide")


class Program(NamedTuple):
    """Some Python, and the line of the lesson on which it starts."""

    code: str
    line: int

    def line_of(self, outcome: Outcome) -> int:
        """The lesson's line for where a run of this code stopped."""
        return self.line + min(outcome.line - 1, self.code.count("\n"))


def read_program(block: Directive, page: Page, lines: Sequence[Line]) -> Program:
    """The code in `lines`, without the margin and the blank lines around it."""
    first = next((line.number for line in lines if line.text.strip()), None)
    if first is None:
        page.fail(block.line, f"this {{{block.name}}} holds no code")
    code = textwrap.dedent("\n".join(line.text.rstrip() for line in lines))
    return Program(code.strip("\n"), first)


def check_imports(page: Page, program: Program) -> None:
    """Refuse an import that the browser cannot make, even on a line that no run reaches."""

    def has(module: str) -> bool:
        beside = page.source.path.parent / module
        is_beside = beside.with_suffix(".py").is_file() or (beside / "__init__.py").is_file()
        return module in ("IPython", "myst_nb") or page.book.packages.has(module) or is_beside

    if any(
        "sys.path" in text for text in (page.source.text, *(c.source for c in page.source.cells))
    ):
        return  # Only a run can tell what it finds.
    source = as_python(program.code).encode()
    for fault in import_faults(page.source.path, source, "", has):
        if "not valid Python" not in fault.message:  # The browser's is newer, and judges that.
            hint = fault.hint + ' Or use your own Python, with run = "build".' * (
                "`packages`" in fault.hint
            )
            page.fail(program.line + fault.line - 1, fault.message, hint)
