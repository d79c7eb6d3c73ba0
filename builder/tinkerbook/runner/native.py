"""Runs a session of cells in a new copy of the author's own Python."""

import json
import re
import sys
from contextlib import closing
from pathlib import Path

from ..book import Book
from . import workers
from .children import Child
from .evidence import Evidence
from .jobs import Job, Ran, Reply
from .talking import Answer, ends, replies

_MAIN = f"from {__package__}.native_child import main; main()"
_PATH = re.compile(
    r"""["'](?:\./)?(\w[\w .-]{0,99}(?=/)|\w[\w .-]{0,99}\.\w+(?=["']))"""
)  # its first name
# What is installed is judged by its versions, and the rest are not files.
_NOT_DATA = (sys.prefix, sys.base_prefix, "/proc", "/sys", "/dev")


def run(book: Book, job: Job, evidence: Evidence) -> Ran:
    """Paths start from the lesson's folder or, if one is not found there, from the book's."""
    written: set[str] = set()

    def note(method: str, name: str) -> None:
        path = Path(name)
        is_ours = book.root in path.parents and book.root not in Path(sys.prefix).parents
        is_data = is_ours or not any(map(path.is_relative_to, _NOT_DATA))
        if method == "write":
            workers.note("write", path)
            written.update([name] * is_data)
        elif is_data and "site-packages" not in path.parts:
            evidence.ask(method, name)  # now, as another lesson may be about to change it

    ran = _run_in(_folder(book, job, evidence), book, job, note)
    if has_failed(job, ran) and '"error": "FileNotFoundError' in ran.replies[-1].text:
        second = _run_in(book.root, book, job, note)
        ran = ran if has_failed(job, second) and len(second.replies) <= len(ran.replies) else second
    evidence.accept(written)
    return ran._replace(has_written=any(book.root in Path(name).parents for name in written))


def _folder(book: Book, job: Job, evidence: Evidence) -> Path:
    """The lesson's, unless the paths that the code spells out lead only from the book's."""
    code = "\n".join(json.loads(call.payload).get("code", "") for call in job.calls)
    starts = sorted(set(_PATH.findall(code)))

    def has_any(folder: Path) -> bool:
        return any(evidence.ask("size", str(folder / name)) is not None for name in starts)

    own = book.root / job.folder
    return book.root if not has_any(own) and has_any(book.root) else own


def has_failed(job: Job, ran: Ran) -> bool:
    """Whether a job stopped at an error that was not meant."""
    return ends(job.calls[len(ran.replies) - 1], ran.replies[-1])


def _run_in(folder: Path, book: Book, job: Job, note: Answer) -> Ran:
    paths = [str(book.root / job.folder), str(book.root)]
    command = [sys.executable, "-BPc", _MAIN, json.dumps([paths, book.config.macros])]
    more = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    with closing(Child.started(command, folder, more)) as child:
        return Ran(
            tuple(
                _impersonal(each, book)
                for each in replies(child, job, book.config.cells.timeout, note)
            )
        )


def _impersonal(reply: Reply, book: Book) -> Reply:
    """Without the places of the book and of Python on the author's computer."""

    def cleaned(text: str) -> str:
        for place, name in ((book.root, "/book"), (sys.prefix, "/python"), (Path.home(), "~")):
            if len(Path(place).parts) > 2:
                text = re.sub(rf"{re.escape(str(place))}(?![\w-])", name, text)
        return text

    outputs = tuple((kind, cleaned(text)) for kind, text in reply.outputs)
    return Reply(reply.kind, cleaned(reply.text), outputs)
