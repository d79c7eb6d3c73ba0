"""What a cell can import beyond packages: a module beside its lesson, and `IPython.display`."""

from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from . import display

_PARTS = ("", ".core", ".display", ".core.display", ".core.interactiveshell")


class InteractiveShell:
    """What `get_ipython()` gives a cell. Its `kernel` makes pandas print as it does in Jupyter."""

    ast_node_interactivity = "last_expr"  # or "all", to show each expression's value
    kernel = None

    def __init__(self, magic: Callable[[str, str], object]) -> None:
        self.run_line_magic = magic
        self.system = partial(magic, "!")


class Neighbours:
    """Finds modules in the current folder. Python's own search would list, and so publish, it."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        files = (Path(f"{name}.py"), Path(name, "__init__.py")) if path is None else ()
        file = next(filter(Path.is_file, files), None)
        return spec_from_file_location(name, file.absolute()) if file else None


class IPython:
    """Stands in for the parts of it that notebooks use. Libraries find that no shell is running."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "myst_nb" or name in (f"IPython{part}" for part in _PARTS):
            return ModuleSpec(name, cls, is_package=True)  # type: ignore[arg-type]  # It loads.
        return None

    @classmethod
    def create_module(cls, spec: ModuleSpec) -> None:
        return None

    @classmethod
    def exec_module(cls, module: ModuleType) -> None:
        if module.__name__.endswith("display"):
            vars(module).update({name: getattr(display, name) for name in display.__all__})
        elif module.__name__ == "myst_nb":
            vars(module).update(glue=display.glue)
        elif module.__name__.endswith("shell"):
            vars(module).update(InteractiveShell=InteractiveShell)
        else:
            vars(module).update(get_ipython=lambda: None, version_info=(9, 0, 0), __version__="9")
