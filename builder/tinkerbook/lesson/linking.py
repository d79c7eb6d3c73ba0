"""Where the links and images that an author wrote should point."""

import os
import posixpath
import re
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from ..book.addresses import asset_url, relative
from ..diagnostics import suggest
from ..privacy import MARKDOWN
from .page import Page
from .records import Link

MAX_ASSET_BYTES = 100_000_000

_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
_RAW_URL = re.compile(
    r"""(<(a|img|audio|video|source)\s[^<>]*?\b(?:href|src)=["'])([^"'#\ue000][^"']*)"""
)


def link(page: Page, url: str, line: int) -> str:
    """The address for a link: to another site, a lesson, a place in one, or a file."""
    if _ELSEWHERE.match(url):
        return url
    written, _, anchor = map(unquote, url.partition("#"))
    here = page.source
    if written.lower().endswith(MARKDOWN):
        return page.link(Link(line, url, file=_on_disk(page, written), anchor=anchor))
    if written and (_on_disk(page, written).is_file() or re.search(r"\.(?!html)\w+$", written)):
        return file(page, url, line)
    address = posixpath.normpath(posixpath.join("/", here.url, written.removesuffix("index.html")))
    return page.link(Link(line, url, url=f"{address}/".lstrip("/"), anchor=anchor))


def file(page: Page, url: str, line: int) -> str:
    """The address of an image or other file, which is published with the page."""
    if _ELSEWHERE.match(url):
        return url
    written, hash_sign, fragment = url.partition("#")
    path = _on_disk(page, unquote(written))
    if not path.is_file():
        near = [other.name for other in path.parent.glob("*")]
        hint = suggest(path.name, near, "a path starts from the folder of the Markdown file")
        page.fault(line, f"there is no file {unquote(written)!r}", hint)
    elif page.book.root not in path.resolve().parents:
        page.fault(line, f"{written!r} is outside the book's folder", "copy it into content/")
    elif path.stat().st_size > MAX_ASSET_BYTES:
        page.fault(line, f"{written!r} is over the limit of {MAX_ASSET_BYTES:,} bytes")
    else:
        page.assets[address := asset_url(path.name, path.read_bytes())] = path
        return relative(address, page.source.url) + hash_sign + fragment
    return ""


def relink_raw_html(page: Page, html: str) -> str:
    """Treat addresses in the author's own HTML as those in Markdown are."""

    def relink(match: re.Match[str]) -> str:
        url = unescape(match[3])
        if _ELSEWHERE.match(url) or url.lstrip("./").partition("#")[0] in page.assets:
            return match[0]
        line = next((line.number for line in page.lines if match[3] in line.text), None)
        if line is None:
            return match[0]
        return match[1] + escape((link if match[2] == "a" else file)(page, url, line))

    return _RAW_URL.sub(relink, html) if re.search("href=|src=", page.source.text) else html


def _on_disk(page: Page, written: str) -> Path:
    start = page.book.root / "content" if written.startswith("/") else page.source.path.parent
    return Path(os.path.normpath(start / written.replace("\\", "/").replace("\0", "").lstrip("/")))
