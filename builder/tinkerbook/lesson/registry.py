"""The directives and roles that lessons can use. The built-in ones register as a book's own do."""

from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from ..markup import Directive
from .page import Page

T = TypeVar("T")
Render = Callable[[Directive, Page], str]
Role = Callable[[str, int, Page], str]


class Registered(NamedTuple):
    """A directive, and the options that it takes. `None` leaves the check to the directive."""

    render: Render
    options: Collection[str] | None


DIRECTIVES: dict[str, Registered] = {}
ROLES: dict[str, Role] = {}
_held: set[tuple[int, str]] = set()  # the names in each that do not give way


def directive(
    *names: str,
    options: Collection[str] | None = (),
    replace: bool = False,
    gives_way: bool = False,
) -> Callable[[Render], Render]:
    """Register a function `(block, page) -> HTML` as the directive `:::{name}`.

    One that `gives_way` has a name that a book's plugin may well have chosen for itself.
    """

    def register(render: Render) -> Render:
        enter(DIRECTIVES, names, Registered(render, options), replace, gives_way)
        return render

    return register


def role(*names: str, replace: bool = False, gives_way: bool = False) -> Callable[[Role], Role]:
    """Register a function `(text, line, page) -> HTML` as the role {name}`text`."""

    def register(render: Role) -> Role:
        enter(ROLES, names, render, replace, gives_way)
        return render

    return register


def enter(
    table: dict[str, T], names: Collection[str], entry: T, replace: bool, gives_way: bool
) -> None:
    """Give `entry` these names. One that is taken would silently change what lessons mean."""
    if not replace and (taken := [name for name in names if (id(table), name) in _held]):
        raise ValueError(f"{taken[0]!r} is already registered: rename it, or pass replace=True")
    table.update(dict.fromkeys(names, entry))
    _held.update((id(table), name) for name in names if not gives_way)
