"""Units: written beside an amount, and recognised however a keyboard spells them."""

import re
import unicodedata

# Each sign, and the decimal places of its smallest coin.
_CURRENCIES = {"$": 2, "£": 2, "€": 2, "₹": 2, "¥": 0, "₩": 0}
_MONEY = re.compile(
    f"[A-Z]{{0,2}}([{''.join(_CURRENCIES)}])"
    "|USD|EUR|GBP|CHF|CAD|AUD|INR|(?:dollar|euro)s?"  # "Pounds" may be a weight.
)
_LOOKALIKES = str.maketrans({"º": "°", "˚": "°", "−": "-", "–": "-", "⁄": "/", "∕": "/"})
_FACTOR = re.compile(r"([^\s\d.·⋅*×()/-]+)(-?\d*)")


def coin_places(unit: str) -> int | None:
    """The decimal places of money in this unit, or None if it is not money."""
    return _CURRENCIES.get(money[1], 2) if (money := _MONEY.fullmatch(unit)) else None


def comes_first(unit: str) -> bool:
    """Whether a unit is written before its amount."""
    return unit[-1:] in _CURRENCIES and coin_places(unit) is not None


def with_unit(amount: str, unit: str) -> str:
    """An amount and its unit, in the order that they are written.

    >>> with_unit("3", "m"), with_unit("−3", "£"), with_unit("3", "°"), with_unit("3", "")
    ('3 m', '−£3', '3°', '3')
    """
    if comes_first(unit):
        return re.sub(r"^−?", lambda sign: sign[0] + unit, amount)
    return amount + unit if unit in ("", "%", "°", "×") else f"{amount} {unit}"


def without_unit(entry: str, unit: str) -> str:
    """An entry, less its unit. Case counts, as mW is not MW.

    >>> [without_unit(f"9.8 {typed}", "m/s²") for typed in ("m/s^2", "m·s⁻²", "M/s2")]
    ['9.8 ', '9.8 ', '9.8 M/s2']
    """
    if not unit:
        return entry
    entry = entry.strip()
    if coin_places(unit) is not None and unit in entry:
        return entry.replace(unit, "")  # It may be on each term of a sum.
    if comes_first(unit):
        return entry.replace(unit[-1], "")
    wanted = _spelling(unit)
    for start in re.finditer(r"(?<=[\d\s)%.,π¼-¾⁰¹²³⁴-⁹])[^\d\s.,()]|(?<=\s)1\s*/", entry):
        if _spelling(entry[start.start() :]) == wanted:
            return entry[: start.start()]
    return entry.removesuffix(unit).removeprefix(unit)


def _spelling(unit: str) -> str:
    """One spelling for all: no spaces or signs, and each divisor as a negative power."""
    text = unicodedata.normalize("NFKC", unit.translate(_LOOKALIKES)).translate(_LOOKALIKES)
    text = re.sub(r"(?:\^|\*\*)\s*[({]?\s*(-?\d+)[)}]?", r"\1", text).replace(" per ", "/")
    text = re.sub(r"\bu(?=[A-Za-zΩ]{1,3}\b)", "μ", re.sub(r"(?i)ohms?\b", "Ω", text))
    text = re.sub(r"\bdeg(?:rees?)?\b", "°", text)
    above, *below = text.removeprefix("1").split("/")
    divisors = _FACTOR.sub(lambda found: f"{found[1]}-{found[2] or 1}", " ".join(below))
    return re.sub(r"[\s.·⋅*()]", "", above + divisors).replace("--", "")
