"""Spaced review's Python, which is bundled apart from the kit so that lessons never load it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..book.addresses import asset_url
from ..bundle import bundle
from .tinkerbook_schedule import AFTER_A_MISS

MODULE = "tinkerbook_schedule"
LIBRARIES = ("fsrs", "typing_extensions")


class ReviewBundle(NamedTuple):
    """The zip's address, and the files to publish: the zip and its libraries' licences."""

    url: str
    files: dict[str, bytes]
    soonest: int  # milliseconds after an answer at which a review can fall due


@cache
def review_bundle() -> ReviewBundle:
    """The scheduler and the libraries that it needs."""
    from importlib.metadata import files  # Slow to import, and not every book has questions.

    zipped = bundle([MODULE, *LIBRARIES], Path(__file__).parent, kit=False).data
    licences = b"\n\n".join(
        f"{name}\n\n".encode() + file.read_binary()
        for name in LIBRARIES
        for file in files(name) or ()
        if file.name == "LICENSE"
    )
    url = asset_url("review.zip", zipped)
    published = {url: zipped, asset_url("review-licences.txt", licences): licences}
    return ReviewBundle(url, published, round(AFTER_A_MISS.total_seconds() * 1000))
