"""Working out a reader's sum exactly, within limits. Nothing in it is ever run."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

from .rounding import meant
from .words import say

MAX_DIGITS = 1000  # in any numerator or denominator along the way

FUNCTIONS: dict[str, Callable[[Fraction], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "lg": math.log10,
    "lb": math.log2,
}
CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Unreadable(ValueError):
    """An entry that cannot be used. Its message tells the reader what to do."""


def work_out(source: str, numbers: Mapping[str, Fraction]) -> Fraction:
    """The value of a sum in Python's notation, in which each number is a name in `numbers`."""
    total = _Sum(numbers)
    try:
        value = total.of(ast.parse(source.strip(), mode="eval").body)
        return value if total.is_exact else meant(float(value))
    except SyntaxError:
        balanced = source.count("(") == source.count(")")
        raise Unreadable(say("not_a_number" if balanced else "brackets")) from None
    except ZeroDivisionError:
        raise Unreadable(say("divide_by_zero")) from None
    except OverflowError:
        raise Unreadable(say("too_large")) from None


class _Sum:
    def __init__(self, numbers: Mapping[str, Fraction]) -> None:
        self.numbers, self.is_exact = numbers, True

    def of(self, node: ast.expr) -> Fraction:
        match node:
            case ast.Name(name) if name in self.numbers:
                return self.numbers[name]
            case ast.Name(name) if name in CONSTANTS:
                return self._inexact(CONSTANTS[name])
            case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
                return self._call(name, self.of(argument))
            case ast.UnaryOp(ast.USub(), operand):
                return -self.of(operand)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.of(operand)
            case ast.BinOp(left, ast.Pow(), right):
                return self._power(self.of(left), self.of(right))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                value = _OPERATORS[type(sign)](self.of(left), self.of(right))
                if _digits(value) > MAX_DIGITS:
                    raise OverflowError
                return value
        raise Unreadable(say("not_a_number"))

    def _inexact(self, value: float) -> Fraction:
        self.is_exact = False
        return Fraction(value)

    def _call(self, name: str, argument: Fraction) -> Fraction:
        try:
            return self._inexact(FUNCTIONS[name](argument))
        except ValueError:
            raise Unreadable(say("negative_root" if name == "sqrt" else "no_logarithm")) from None

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if exponent.denominator == 1 and self.is_exact:
            if abs(exponent) > 10 * MAX_DIGITS or _digits(base) * abs(exponent) > MAX_DIGITS:
                raise OverflowError
            return base**exponent.numerator
        if base < 0 and exponent.denominator != 1:
            raise Unreadable(say("negative_root"))
        return self._inexact(float(base) ** float(exponent))


def _digits(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))
