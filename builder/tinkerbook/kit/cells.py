"""Runs the code of a cell or an exercise, both at build time and in the browser."""

import ast
import faulthandler
import io
import json
import linecache
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import StackSummary, TracebackException
from types import ModuleType
from typing import Any, Literal, NamedTuple, TextIO

from . import words

CODE, CHECKS = "<your code>", "<checks>"
MAX_OUTPUT = 10_000  # characters
MAX_FRAMES = 8


class Outcome(NamedTuple):
    """How a run ended. It `raised` in the code itself, or `failed` once the checks had begun."""

    result: Literal["ok", "raised", "failed"]
    message: str = ""  # a sentence for the reader
    traceback: str = ""
    error: str = ""  # the exception, in one line
    line: int = 0  # in the code if it raised, in the checks if it failed


def run_in_browser(request: str) -> str:
    """What the page calls. The worker passes on whatever is printed."""
    asked, reply = json.loads(request), json.JSONEncoder().encode
    words.use(asked["words"])
    return reply(run(asked["code"], asked["checks"], sys.stdout)._asdict())


def run_for_build() -> None:
    """What the build starts as a process. It answers each run with a line of JSON."""
    asked, replies = json.load(sys.stdin), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Nothing else that is written can now pass for a reply.
    words.use(asked["words"])
    sys.path.insert(0, asked["root"])
    for code, checks in asked["runs"]:
        faulthandler.dump_traceback_later(asked["seconds"], exit=True)
        random.seed(0)
        outcome = run(code, checks, screen := io.StringIO())
        replies.write(json.dumps([screen.getvalue(), outcome]) + "\n")
    os._exit(0)  # Without waiting for any thread that a cell left running.


def run(code: str, checks: str, screen: TextIO) -> Outcome:
    """Run `code` as a program of its own, and then `checks` on the names that it made."""
    with _program(_Capped(screen)) as names:
        try:
            if (value := _execute(code, CODE, names)) is not None:
                print(repr(value))
        except BaseException as error:
            return _outcome(error, CODE)
        calls = _Calls(names)
        try:
            _execute(checks, CHECKS, names, calls)
        except BaseException as error:
            outcome = _outcome(error, CHECKS)
            if calls.gave_none and not outcome.traceback.count(CODE):
                message = words.say("check_none", name=calls.gave_none)
                return outcome._replace(message=message, traceback="")
            return outcome
    return Outcome("ok")


def _execute(
    source: str, file: str, names: dict[str, Any], calls: "_Calls | None" = None
) -> object:
    """The value of the last statement, if that is an expression."""
    linecache.cache[file] = (len(source), None, f"{source}\n".splitlines(keepends=True), file)
    tree = ast.parse(source, file)
    if calls:
        tree = ast.fix_missing_locations(calls.visit(tree))
    last: ast.expr = ast.parse("None", mode="eval").body
    if tree.body and isinstance(statement := tree.body[-1], ast.Expr):
        last = statement.value
        tree.body.pop()
    # Without optimize=0, `python -O` would drop every check.
    statements = compile(tree, file, "exec", optimize=0)
    expression = compile(ast.Expression(last), file, "eval", optimize=0)
    exec(statements, names)
    return eval(expression, names)


class _Calls(ast.NodeTransformer):
    """Notices when the checks use what a reader's function returned, and it returned nothing."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._own = {k for k, v in names.items() if getattr(v, "__module__", "") == "__main__"}
        self.gave_none = ""  # the function's name, if its call was the last
        names["__returned__"] = self._returned

    def _returned(self, name: str, result: object) -> object:
        self.gave_none = name if result is None else ""
        return result

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        expects_none = any(getattr(side, "value", 0) is None for side in node.comparators)
        return (
            node
            if expects_none and isinstance(node.ops[0], ast.Is | ast.Eq)
            else self.generic_visit(node)
        )

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not (isinstance(node.func, ast.Name) and node.func.id in self._own):
            return node
        noted = ast.Call(
            ast.Name("__returned__", ast.Load()), [ast.Constant(node.func.id), node], []
        )
        return ast.copy_location(noted, node)


@contextmanager
def _program(output: io.TextIOBase) -> Iterator[dict[str, Any]]:
    """A new `__main__`, with streams of its own."""
    before = sys.modules["__main__"], sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit()
    sys.modules["__main__"] = main = ModuleType("__main__")
    sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(), output, output
    try:
        yield vars(main)
    finally:
        sys.modules["__main__"], sys.stdin, sys.stdout, sys.stderr, depth = before
        sys.setrecursionlimit(depth)


class _Capped(io.TextIOBase):
    """Passes text on at once, until there has been too much."""

    def __init__(self, screen: TextIO) -> None:
        self._screen, self._room = screen, MAX_OUTPUT

    def write(self, text: str) -> int:
        if self._room >= 0:
            shown = _printable(text[: self._room])
            self._room -= len(text)
            self._screen.write(shown if self._room >= 0 else f"{shown}\n{words.say('cell_cut')}\n")
            self._screen.flush()
        return len(text)


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise EOFError(words.say("cell_input"))

    readline = read  # type: ignore[assignment]  # The base class also offers bytes.


def _outcome(error: BaseException, file: str) -> Outcome:
    report = TracebackException.from_exception(error)
    own = [frame for frame in report.stack if frame.filename == file]
    line = (own[-1].lineno if own else getattr(error, "lineno", 1)) or 1
    summary = next(text for text in report.format_exception_only() if not text.startswith(" "))
    _keep_readers_frames(report)
    message, traceback = "", "".join(report.format())
    if isinstance(error, SystemExit):
        message, traceback = words.say("cell_exit"), ""
    elif file == CHECKS and isinstance(error, AssertionError) and not report.stack:
        message, traceback = str(error) or words.say("check_false", check=_check_at(line)), ""
    elif file == CHECKS:
        message = words.say("check_raised", check=_check_at(line))
    message, traceback, summary = map(_printable, (message, traceback, summary.strip()))
    return Outcome("raised" if file == CODE else "failed", message, traceback, summary, line)


def _check_at(line: int) -> str:
    """What is asserted on a line of the checks, or else the line itself."""
    for node in ast.walk(ast.parse("".join(linecache.getlines(CHECKS)))):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
            return ast.unparse(node.test)
    return linecache.getline(CHECKS, line).strip()


def _keep_readers_frames(report: TracebackException) -> None:
    frames = [frame for frame in report.stack if frame.filename == CODE]
    report.stack = StackSummary.from_list(frames[-MAX_FRAMES:])
    for other in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if other:
            _keep_readers_frames(other)


def _printable(text: str) -> str:
    """Within the limit, and free of lone surrogates, which UTF-8 cannot hold."""
    return str.encode(text[:MAX_OUTPUT], errors="backslashreplace").decode()
