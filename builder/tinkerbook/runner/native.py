"""Runs a session of cells in a new copy of the author's own Python."""

import json
import os
import sys
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

from ..book import Book
from ..markup import Maths
from . import workers
from .children import Child, line_to_parent, requests
from .evidence import Evidence
from .jobs import Job, Ran
from .talking import ends, replies
from .watching import Use, watch

_MAIN = f"from {__name__} import main; main()"
# What is installed is judged by its versions, and the rest are not files.
_NOT_DATA = (sys.prefix, sys.base_prefix, "/proc", "/sys", "/dev")


def run(book: Book, job: Job, evidence: Evidence) -> Ran:
    """Paths start from the lesson's folder or, if one is not found there, from the book's."""
    questions: set[tuple[str, str]] = set()
    ran = _run_in(book.root / job.folder, book, job, questions)
    if has_failed(job, ran) and '"error": "FileNotFoundError' in ran.replies[-1].text:
        second = _run_in(book.root, book, job, questions)
        ran = ran if has_failed(job, second) and len(second.replies) <= len(ran.replies) else second
    for method, name in sorted(questions):
        path = Path(name)
        is_ours = book.root in path.parents and book.root not in Path(sys.prefix).parents
        is_data = is_ours or not any(map(path.is_relative_to, _NOT_DATA))
        if is_data and "site-packages" not in path.parts:
            evidence.ask(method, name)
    return ran


def has_failed(job: Job, ran: Ran) -> bool:
    """Whether a job stopped at an error that was not meant."""
    return ends(job.calls[len(ran.replies) - 1], ran.replies[-1])


def _run_in(folder: Path, book: Book, job: Job, questions: set[tuple[str, str]]) -> Ran:
    def note(method: str, name: str) -> None:
        if method == "write":
            workers.note("write", Path(name))
        questions.add(("content" if method == "write" else method, name))

    paths = [str(book.root / job.folder), str(book.root)]
    command = [sys.executable, "-BPc", _MAIN, json.dumps([paths, book.config.macros])]
    more = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    with closing(Child.started(command, folder, more)) as child:
        return Ran(tuple(replies(child, job, book.config.cells.timeout, note)))


def main() -> None:
    """The child: it answers calls as a browser's worker would, and tells of the files it uses."""
    from ..kit.cells import bridge

    line, pid = line_to_parent(), os.getpid()
    incoming, (paths, macros) = requests(line), json.loads(sys.argv.pop())
    read, write = json.JSONDecoder().decode, json.JSONEncoder().encode
    sys.path[:0] = paths
    outputs: list[tuple[str, str]] = []
    used: set[tuple[str, str]] = set()
    maths, turn = Maths(macros), threading.Lock()

    def tell(method: str, name: str) -> None:
        if os.getpid() == pid:
            with turn:
                line.send(write({"ask": [method, name]}).encode())
                next(incoming)

    def note(use: Use, path: Path) -> None:
        if use == "write":  # at once, lest the preview take it for a save
            tell(use, str(path))
        else:
            used.add(("content" if use == "read" else "names", str(path)))

    def typeset(tex: str, is_displayed: bool) -> str:
        return maths.render(tex, is_displayed, lambda _: "")

    watch(note)
    _watch_stat(used)
    for request in map(read, map(bytes.decode, incoming)):
        outputs.clear()
        if request["target"].endswith(":begin"):
            text = bridge.begin(request["payload"], lambda *output: outputs.append(output), typeset)
        else:
            text = bridge.run(request["payload"])
        if os.getpid() != pid:  # The cell forked.
            os._exit(0)
        modules = (vars(each).get("__file__") for each in list(sys.modules.values()) if each)
        own = (file for file in modules if isinstance(file, str) and "-packages" not in file)
        used.update(("content", file) for file in own if not file.startswith(sys.base_prefix))
        for question in list(used):
            tell(*question)
        used.clear()
        line.send(write({"kind": "answer", "text": text, "outputs": outputs}).encode())


def _watch_stat(used: set[tuple[str, str]]) -> None:
    """Python has no event for asking whether a file exists."""
    stat = os.stat

    def noting(path: Any, **options: Any) -> os.stat_result:
        if not isinstance(path, int):
            used.add(("size", os.path.abspath(os.fsdecode(path))))  # noqa: PTH100
        return stat(path, **options)

    vars(os)["stat"] = noting
