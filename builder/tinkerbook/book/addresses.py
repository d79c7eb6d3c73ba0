"""The one place where file names become URLs."""

import hashlib
import re
import unicodedata
from pathlib import PurePath, PurePosixPath
from string import ascii_lowercase
from urllib.parse import quote

_PREFIX = re.compile(r"^\d+(?:\.\d+)*[-_. ]+(?=.)")
# Signs that are part of a name, as in C++, C# and A*.
_TELLING = re.compile(r"(?<=\w)(?:\+\+|[+#*♯♭]+(?!\w))")
_SPOKEN = {"+": "plus", "#": "sharp", "♯": "sharp", "♭": "flat", "*": "star"}


def slug(words: str) -> str:
    """Words as an anchor, much as GitHub makes them. Other scripts are kept."""
    text = unicodedata.normalize("NFC", words).strip().lower()
    kept = [c for c in text if c in " -_" or unicodedata.category(c)[0] in "LMN"]
    return "".join(kept).replace(" ", "-")


def label_key(label: str) -> str:
    """Labels match whatever their case, and whether words are parted by spaces, - or _."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", label).strip().casefold())


def book_id(title: str) -> str:
    """The title's slug, with any signs spelt out that tell it from another book's."""
    if not slug(title).strip("-"):
        return slug(" ".join(unicodedata.name(sign, "") for sign in "".join(title.split())))
    spelt = _TELLING.sub(lambda signs: "".join(f" {_SPOKEN[s]}" for s in signs[0]), title)
    return slug(spelt)


def unnumbered(name: str) -> str:
    """A file's or folder's name without the number that orders it."""
    return _PREFIX.sub("", name)


def page_url(path: PurePath, *, with_numbers: bool = False) -> str:
    """The URL of a Markdown file, given its path in content/: `02-odds.md` is at `odds/`."""
    names = [name if with_numbers else unnumbered(name) for name in (*path.parts[:-1], path.stem)]
    if names[-1].lower() == "index":
        names.pop()
    return "".join(f"{re.sub('-+', '-', slug(name)).strip('-') or 'page'}/" for name in names)


def reading_order(path: PurePath) -> list[list[str | int]]:
    """A sort key: by name, numbers numerically, with a folder's index first."""
    names = [*path.parts[:-1], "" if path.stem.lower() == "index" else path.stem]
    pieces = [re.split(r"(\d+)", name.casefold()) for name in names]
    return [[int(p) if index % 2 else p for index, p in enumerate(name)] for name in pieces]


def to_root(url: str) -> str:
    """The way from a page back to the top of the site."""
    return "../" * url.count("/") or "./"


def relative(url: str, start: str) -> str:
    """`url` as a link from the page at `start`."""
    return "../" * start.count("/") + quote(url) or "./"


def fingerprint(*contents: bytes) -> str:
    """A short name that changes whenever the contents do."""
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:10]


def asset_url(name: str, content: bytes) -> str:
    """Where a file goes, so that no cache can serve an old one under a new page."""
    path = PurePosixPath(name)
    return f"assets/{slug(path.stem) or 'file'}-{fingerprint(content)}{path.suffix.lower()}"


def letters(count: int) -> str:
    """A count from 1, as a to z and then aa to zz."""
    return ascii_lowercase[(count - 1) % 26] * ((count - 1) // 26 + 1)
