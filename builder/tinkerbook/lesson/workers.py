"""Running the conversion of many pages, with the book's own Python in reach."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir, contextmanager
from importlib import import_module

from ..book import Book, Source
from ..book.config import config_fault
from ..book.files import line_of, read_text
from ..diagnostics import BookError, Fault, blame
from ..kit import words
from ..markup import MathError, Maths
from .convert import convert
from .records import Lesson

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_WORTH_A_PROCESS = 50_000  # characters of Markdown
_DEMO = 20_000  # characters that take as long as the frames of one demo
# Imported before `_inside`, where Python would not keep their bytecode for the next build.
_OURS = ("tinkerbook.directives", "markdown.extensions.tables", "pygments.lexers.python")


def convert_all(
    book: Book, sources: Sequence[Source], done: Callable[[Lesson], None] = lambda _: None
) -> list[Lesson]:
    """Convert pages, in order. `done` gets each one while the later ones are still under way."""

    def gather(pages: Iterable[Lesson]) -> list[Lesson]:
        lessons = []
        for page in pages:
            done(page)
            lessons.append(page)
        return lessons

    book = book._replace(sources=())  # No page depends on another, so workers need none of them.
    size = sum(len(each.text) + _DEMO * each.text.count("{widget}") for each in sources)
    workers = min(os.cpu_count() or 1, len(sources), size // _WORTH_A_PROCESS)
    if workers < 2:
        return gather(_convert_some(book, sources))
    step = max(1, len(sources) // (workers * 16))
    batches = [sources[start : start + step] for start in range(0, len(sources), step)]
    context = multiprocessing.get_context(START_METHOD)
    try:
        with ProcessPoolExecutor(workers, context, _end_with_parent) as pool:
            try:
                jobs = [pool.submit(_convert_some, book, batch) for batch in batches]
                return gather(page for job in jobs for page in job.result())
            except KeyboardInterrupt:  # The pool would wait, even for an endless loop.
                for worker in multiprocessing.active_children():
                    worker.kill()
                # It would also wait for the rest of a result that a worker was sending.
                pool._result_queue._writer.close()  # type: ignore[attr-defined]  # No public way.
                raise
    except BrokenProcessPool:
        message = "the Python in a lesson ended its process, or ran out of memory"
        raise BookError(Fault(book.root / "content", 0, message)) from None


def _end_with_parent() -> None:
    """Leave Ctrl-C to the build, and do not outlive it if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()


def _convert_some(book: Book, sources: Sequence[Source]) -> list[Lesson]:
    words.use(book.theme.text["kit"])
    try:
        maths = Maths(book.config.macros)
    except MathError as error:
        raise BookError(*book.faults, config_fault(book.root, ("macros",), str(error))) from None
    for name in _OURS:
        import_module(name)
    with _inside(book):
        _load_plugins(book)
        return [convert(book, source, maths) for source in sources]


@contextmanager
def _inside(book: Book) -> Iterator[None]:
    """Let the author's Python import from the book's folder, and open files relative to it."""
    # Cached bytecode goes by the second, so it could hide a quick edit.
    cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.insert(0, str(book.root))
    try:
        with chdir(book.root):
            yield
    finally:
        sys.path.remove(str(book.root))
        sys.dont_write_bytecode = cached


def _load_plugins(book: Book) -> None:
    for name in book.config.plugins:
        try:
            import_module(name)
        except Exception as error:
            path = book.root / "site.toml"
            line = line_of(read_text(path), "plugins")
            raise BookError(*book.faults, blame(error, book.root, path, line)) from None
