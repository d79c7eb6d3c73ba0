"""The wheels that a book's Python needs in the browser: found, pinned, fetched and repacked."""

from .fault import PackageFault
from .lock import LOCK
from .package import Package
from .provide import Packages, provide

__all__ = ["LOCK", "Package", "PackageFault", "Packages", "provide"]
