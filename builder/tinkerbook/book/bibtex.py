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
_URL = re.compile(r"(?:\\url\{)?(https?://[^\s{}<>]*[^\s{}<>.,;])\}?")
_LOGO = re.compile(r"\\((?:La|Bib)?TeX)\b")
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
    works = {name: _reference(*_inherited(entry, entries)) for name, entry in entries.items()}
    cache.put("results", key, msgspec.msgpack.encode(works))
    return works


def _inherited(entry: Any, entries: Any) -> tuple[dict[str, str], dict[str, Any]]:
    """An entry's fields and people, with those that it leaves to its `crossref`."""
    fields: dict[str, str] = {}
    persons: dict[str, Any] = {}
    for each in filter(None, (entries.get(entry.fields.get("crossref", "")), entry)):
        fields |= {name.lower(): text for name, text in each.fields.items()}
        persons |= {name.lower(): people for name, people in each.persons.items()}
        if each is not entry and "journal" not in fields:
            fields.setdefault("booktitle", fields.get("title", ""))
    return fields, persons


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
    elif "author" not in persons:
        names[-1] += " (eds.)" if len(people) > 1 else " (ed.)"
    issue = field("volume") + (f"({field('number')})" if field("number") else "")
    where = [text for name in _WHERE if (text := _markdown(fields.get(name, "")))]
    if field("journal") or field("journaltitle"):
        where[0] += issue and f" {_markdown(issue)}"
    elif issue:
        where.insert(bool(field("booktitle")), "vol. " * bool(field("volume")) + _markdown(issue))
    edition = field("edition") and _markdown(re.sub(r"(?i) ?\bed\w*\.?$", "", field("edition")))
    pages = re.sub(" *[-–]+ *", "–", field("pages"))
    edition = f"ed. {edition}" if edition.isdigit() else edition and f"{edition} ed."
    more = (edition, pages, _markdown(fields.get("note", "")))
    return Reference(
        authors=tuple(names),
        surnames=tuple(surnames),
        year=field("year") or field("date")[:4],
        title=_markdown(fields.get("title", "")),
        source=", ".join(filter(None, [*where, *more])),
        url=_address(fields),
    )


def _address(fields: Mapping[str, str]) -> str:
    if doi := re.sub(r"^(?:https?://[^/]+/|doi:)", "", fields.get("doi", "").replace("\\", "")):
        return f"https://doi.org/{doi}"
    if found := _URL.search(fields.get("url", "")):
        return found[1].replace("\\", "")
    is_arxiv = "arxiv" in (fields.get("archiveprefix", "") + fields.get("eprinttype", "")).lower()
    return f"https://arxiv.org/abs/{fields['eprint']}" if is_arxiv and "eprint" in fields else ""


def _plain(tex: str) -> str:
    """Without TeX's accents and braces."""
    bare = _STYLE.sub("", re.sub(r"(?<!\\)%", r"\\%", _LOGO.sub(r"\1", tex)))
    with suppress(ValueError):  # An accent over nothing shows as it was written.
        bare = codecs.decode(bare, "ulatex")  # type: ignore[call-overload]
    return " ".join(re.sub("[{}]", "", bare).split())


def _markdown(tex: str) -> str:
    """Markdown that shows a field's words, formulas and links."""
    parts = _URL.split(tex)
    parts[::2] = map(_escaped, parts[::2])
    parts[1::2] = ["<" + url.replace("\\", "") + ">" for url in parts[1::2]]
    return "".join(parts).strip()


def _escaped(tex: str) -> str:
    parts = _MATHS.split(tex)
    words = (_SIGNS.sub(r"\\\g<0>", _plain(f"|{part}|")[1:-1]) for part in parts[::2])
    parts[::2] = list(words)
    return "".join(parts)
