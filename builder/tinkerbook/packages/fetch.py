"""Getting the files of a pinned wheel, and of the libraries that cells bring with them."""

import hashlib
import io
import re
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from . import distribution
from .fault import PackageFault
from .lock import Pin
from .package import Package, kept, pack
from .resolve import NO_INDEX
from .uv import UvFailed, uv_pip

# They show a cell's formulas and Markdown in the browser, where the build's engines cannot run.
FOR_OUTPUTS = ("latex2mathml", "markdown")


class BadHash(Exception):
    """A download is not the file that was pinned."""


def fetched(pin: Pin) -> Package:
    """Download a wheel and repack it."""
    files = _from_index(pin) if pin.source == "index" else _from_distribution(pin)
    return pack(pin.sha256, pin.name, pin.version, files)


@cache
def installed(name: str) -> Package:
    """The copy of a pure library that this Python has, packed as a wheel is."""
    from importlib import metadata

    found = metadata.distribution(name)
    if package := kept(source := f"{name}-{found.version}"):
        return package
    files = [file for file in found.files or () if ".." not in file.parts and file.suffix != ".pyc"]
    return pack(
        source, name, found.version, {file.as_posix(): file.read_binary() for file in files}
    )


def _from_index(pin: Pin) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pin.txt").write_text(f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}")
        options = ["--no-deps", "--require-hashes", "--no-cache", "--target=files"]
        try:
            uv_pip("install", "--requirements=pin.txt", *options, folder=folder)
        except UvFailed as failure:
            if "Hash mismatch" in str(failure):
                raise BadHash from None
            raise PackageFault(f"{pin.file} could not be downloaded: {failure}", NO_INDEX) from None
        paths = (path for path in (folder / "files").rglob("*") if path.is_file())
        return {path.relative_to(folder / "files").as_posix(): path.read_bytes() for path in paths}


def _from_distribution(pin: Pin) -> dict[str, bytes]:
    data = distribution.download(pin.file)
    if hashlib.sha256(data).hexdigest() != pin.sha256:
        raise BadHash
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {
            re.sub(r"^[^/]+\.data/(?:pure|plat)lib/", "", entry.filename): archive.read(entry)
            for entry in archive.infolist()
            if not entry.is_dir()
        }
