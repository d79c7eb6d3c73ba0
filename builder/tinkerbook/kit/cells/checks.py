"""Watching an exercise's checks, so that a failure can be put in the reader's terms."""

import ast
from typing import Any


class Calls(ast.NodeTransformer):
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
