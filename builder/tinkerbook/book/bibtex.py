"""The works in a book's BibTeX files."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from .. import cache
from ..diagnostics import BookError, Fault
from .attachments import beside
from .config import Config, Reference, config_fault
from .files import find, read_text

MAX_BYTES = 10_000_000

_MATHS = re.compile(r"((?<!\\)\$[^$]+\$)")
_STYLE = re.compile(r"\\(?:emph|text[a-z]{2}|mbox|url|it|em|bf|sc|rm|tt|relax|protect)\b *")
_SIGNS = re.compile(r"[\\`*_\[\]<>{}$~|@%#:=+!^]")
_WHERE = (
    "journal",
    "journaltitle",
    "booktitle",
    "publisher",
    "institution",
    "school",
    "howpublished",
)


def read_bibliography(root: Path, config: Config, faults: list[Fault]) -> dict[str, Reference]:
    """Each work by its key. Of two with one key the first counts, as in BibTeX."""
    works: dict[str, Reference] = {}
    for name in config.bibliography:
        if (path := find(root, beside(root, name))) is None:
            faults.append(config_fault(root, ("bibliography",), f"there is no file {name!r}"))
            continue
        try:
            works = _works(path, read_text(path, MAX_BYTES)) | works
        except BookError as error:
            faults += error.faults
    return works


def _works(path: Path, text: str) -> dict[str, Reference]:
    key = cache.digest(cache.engine(), "bibtex", text)
    if kept := cache.get("results", key):  # Parsing takes longer than many a whole build.
        return msgspec.msgpack.decode(kept, type=dict[str, Reference])
    import latexcodec  # noqa: F401 (it registers the codec "ulatex")
    from pybtex import errors
    from pybtex.database import parse_string
    from pybtex.scanner import PybtexSyntaxError

    with errors.capture() as found:
        entries = parse_string(re.sub(r"(?m)^[ \t]*%.*", "", text), "bibtex").entries
    for error in found:  # A repeated key or field, or an unknown @string, spoils no other entry.
        if isinstance(error, PybtexSyntaxError) and error.error_type != "undefined string":
            raise BookError(Fault(path, error.lineno or 0, f"not valid BibTeX: {error.args[0]}"))
    works = {name: _reference(entry.fields, entry.persons) for name, entry in entries.items()}
    cache.put("results", key, msgspec.msgpack.encode(works))
    return works


def _reference(fields: Mapping[str, str], persons: Mapping[str, Any]) -> Reference:
    def field(name: str) -> str:
        return _plain(fields.get(name, ""))

    people = persons.get("author") or persons.get("editor") or []
    surnames = [_plain(" ".join(each.prelast_names + each.last_names)) for each in people]
    names = [
        _plain(
            " ".join(
                p.first_names + p.middle_names + p.prelast_names + p.last_names + p.lineage_names
            )
        )
        for p in people
    ]
    if not people:
        names = surnames = [
            field("organization") or field("institution") or field("key") or field("title")
        ]
    issue = field("volume") + (f"({field('number')})" if field("number") else "")
    where = [text for name in _WHERE if (text := _markdown(fields.get(name, "")))]
    where[:1] = [" ".join(filter(None, [*where[:1], _markdown(issue)]))]
    doi = re.sub(r"^(?:https?://[^/]+/|doi:)", "", fields.get("doi", "").replace("\\", ""))
    url = f"https://doi.org/{doi}" if doi else fields.get("url", "").replace("\\", "").strip("{}")
    return Reference(
        authors=tuple(names),
        surnames=tuple(surnames),
        year=field("year") or field("date")[:4],
        title=_markdown(fields.get("title", "")),
        source=", ".join(
            filter(
                None,
                [
                    *where,
                    re.sub(" *[-–]+ *", "–", field("pages")),
                    _markdown(fields.get("note", "")),
                ],
            )
        ),
        url=url if url.startswith(("https://", "http://")) else "",
    )


def _plain(tex: str) -> str:
    """Without TeX's accents and braces."""
    bare = _STYLE.sub("", re.sub(r"(?<!\\)%", r"\\%", tex))
    with suppress(ValueError):  # An accent over nothing shows as it was written.
        bare = codecs.decode(bare, "ulatex")  # type: ignore[call-overload]
    return " ".join(re.sub("[{}]", "", bare).split())


def _markdown(tex: str) -> str:
    """Markdown that shows a field's words and formulas."""
    parts = _MATHS.split(tex)
    words = (_SIGNS.sub(r"\\\g<0>", _plain(f"|{part}|")[1:-1]) for part in parts[::2])
    parts[::2] = list(words)
    return "".join(parts).strip()
