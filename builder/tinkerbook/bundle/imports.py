"""Checks that a module parses, and imports only what the browser will have."""

import ast
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path

from tinkerbook.bundle.fault import BundleFault
from tinkerbook.bundle.runtime import runtime

CATCH_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


@dataclass(frozen=True)
class Import:
    """`from a import b` has the name `a.b`, as `b` may be a module."""

    name: str
    line: int


def import_faults(
    path: Path, source: bytes, package: str, has: Callable[[str], bool]
) -> Iterator[BundleFault]:
    try:
        found = imports_in(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        yield BundleFault(path, line, f"this is not valid Python: {cause}", "Correct the syntax.")
        return
    for each in found:
        try:
            name = resolve_name(each.name, package)
        except ImportError:
            hint = "Import it by its full name."
            yield BundleFault(path, each.line, "this relative import leaves its package", hint)
            continue
        if problem := lack(name, has):
            yield BundleFault(path, each.line, *problem)


def lack(name: str, has: Callable[[str], bool]) -> tuple[str, str] | None:
    """The message and hint for a module that the browser will not have."""
    top, *rest = name.split(".")
    if top == "tinkerbook":
        if rest[:1] in ([], ["kit"], ["*"]) or rest[0].startswith("__"):
            return None
        return (
            f"`tinkerbook.{rest[0]}` is part of the engine, which does not run in the browser",
            "Bundled code may import only `tinkerbook.kit`.",
        )
    if top in runtime().modules or (top not in sys.stdlib_module_names and has(top)):
        return None
    if top in sys.stdlib_module_names:
        return (
            f"the browser's Python has no `{top}` module",
            "Do without it, or import it under `try:` with `except ImportError:`.",
        )
    return (
        f"`{top}` is imported but not bundled for the browser",
        f'Add "{top}" to `packages` in site.toml.',
    )


@lru_cache(maxsize=4096)
def imports_in(source: bytes) -> tuple[Import, ...]:
    with warnings.catch_warnings(action="ignore"):  # Importing the module gives them, by name.
        # The parser alone lets some mistakes through, such as `return` outside a function.
        compile(source, "<bundle>", "exec", dont_inherit=True)
        return tuple(required(ast.parse(source).body))


def required(nodes: Iterable[ast.AST]) -> Iterator[Import]:
    """The imports that must succeed. Only statements are visited, which is most of the speed."""
    for node in nodes:
        match node:
            case ast.Import():
                yield from (Import(alias.name, node.lineno) for alias in node.names)
            case ast.ImportFrom():
                prefix = "." * node.level + (f"{node.module}." if node.module else "")
                yield from (Import(prefix + alias.name, node.lineno) for alias in node.names)
            case ast.If() if last_names(node.test) == {"TYPE_CHECKING"}:
                yield from required(node.orelse)
            case ast.Try() if any(map(catches_import_errors, node.handlers)):
                yield from required([*node.handlers, *node.finalbody])
            case _:
                for block in ("body", "handlers", "cases", "orelse", "finalbody"):
                    yield from required(getattr(node, block, ()))


def catches_import_errors(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or bool(last_names(handler.type) & CATCH_IMPORT_ERRORS)


def last_names(node: ast.expr) -> set[str]:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return {name}
        case ast.Tuple():
            return {name for item in node.elts for name in last_names(item)}
    return set()
