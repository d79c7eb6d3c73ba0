"""A real book's build, beside Jupyter Book's. Neither runs any cell."""

import json
import shutil
import tempfile
from pathlib import Path

from . import builds
from .builds import Job
from .generators import JUPYTER_BOOK, TINKERBOOK, MissingPeer, install_python_peers
from .report import table

ROUNDS = 3


def run(book: Path) -> str:
    """Measure a copy of the folder that holds a book, and give the result as a Markdown table."""
    install_python_peers()
    with tempfile.TemporaryDirectory() as name:
        unwanted = shutil.ignore_patterns(".*", "_build", "_site", "node_modules")
        root = Path(shutil.copytree(book, Path(name, "book"), ignore=unwanted))
        if not (toc := min(root.rglob("_toc.yml"), key=lambda p: len(p.parts), default=None)):
            raise MissingPeer(f"Jupyter Book needs a _toc.yml, and {book} has none")
        where = json.dumps(toc.relative_to(root).as_posix())
        (root / "site.toml").write_text(f'title = "Book"\ntoc = {where}\n[cells]\nrun = "never"\n')
        # The book's own settings may ask for a theme and extensions that are not installed.
        settings = {
            "execute": {"execute_notebooks": "off"},
            "only_build_toc_files": True,
            "sphinx": {"extra_extensions": ["sphinx_exercise", "sphinx_proof"]},
        }
        if works := [str(path) for path in toc.parent.rglob("*.bib")]:  # It refuses an empty list.
            settings["bibtex_bibfiles"] = works
        (config := Path(name, "config.yml")).write_text(json.dumps(settings))
        theirs = ("build", str(toc.parent), "--config", str(config), "--path-output", "_site")
        jobs = [Job(TINKERBOOK, root), Job(JUPYTER_BOOK, root, theirs)]
        costs = builds.measure([jobs] * ROUNDS)
    own, other = (costs[job] for job in jobs)
    return table(
        [f"Cold build of {book.name}", TINKERBOOK.name, JUPYTER_BOOK.name, "Ratio"],
        [
            [
                "Time",
                f"{own.seconds:.2f} s",
                f"{other.seconds:.1f} s",
                f"{other.seconds / own.seconds:.0f}×",
            ],
            ["Memory", f"{own.megabytes:.0f} MB", f"{other.megabytes:.0f} MB", ""],
        ],
    )
