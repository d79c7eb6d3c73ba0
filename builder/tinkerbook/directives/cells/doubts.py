"""Where a browser's cell may not mean what it did in the author's notebook."""

import ast
import re
from contextlib import suppress

from ...kit.cells.magics import as_python
from ...lesson.page import Page
from .sessions import Plan, Result, Step

_WHOLE_NUMBER = re.compile(r"(?<![\w.])-?\d{1,19}(?![\w.])")


def refuse_stale_names(page: Page, step: Step) -> None:
    """A name that a `build` cell has changed would have its older value, with no error."""
    changed: dict[str, Step] = {}
    for cell in page.state(Plan).session(step, "browser", "build"):
        if cell.program.line >= step.program.line:
            break
        made = _names(cell, ast.Store)
        changed = {name: by for name, by in changed.items() if name not in made}
        changed |= dict.fromkeys(made if cell.options.run == "build" else (), cell)
    for name in sorted(changed.keys() & _names(step, ast.Load) - _names(step, ast.Store)):
        message = f"this cell uses {name!r}, but cannot see the value that a `build` cell gave it"
        hint = f"that cell is on line {changed[name].program.line}; use another name there"
        page.fail(step.program.line, message, hint)


def note_overflow(page: Page, line: int, result: Result) -> None:
    """A number that the notebook was saved with has wrapped round at 32 bits."""
    saved = next((cell.outputs for cell in page.source.cells if cell.line == line), b"")
    text = " ".join(text for kind, text in result.outputs if kind == "text")
    shown = {int(number) % 2**32: int(number) for number in _WHOLE_NUMBER.findall(text)}
    for number in map(int, _WHOLE_NUMBER.findall(saved.decode().replace("\\n", " "))):
        if abs(number) >= 2**31 and abs(now := shown.get(number % 2**32, number)) < 2**31:
            hint = 'NumPy\'s whole numbers have 32 bits in the browser: ask for dtype="int64"'
            page.note(line, f"this cell was saved with {number}, but readers get {now}", hint)
            return


def _names(step: Step, use: type[ast.expr_context]) -> set[str]:
    """Those that a cell reads or sets outside its functions, classes and comprehensions."""
    found = set()
    with suppress(SyntaxError, ValueError):
        nodes: list[ast.AST] = [ast.parse(as_python(step.program.code))]
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, use):
                found.add(node.id)
            if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
                is_scoped = hasattr(node, "generators")
                parts = [each.iter for each in getattr(node, "generators", ())]
                nodes += parts if is_scoped else ast.iter_child_nodes(node)
    return found
