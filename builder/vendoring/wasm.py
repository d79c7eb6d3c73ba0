"""Edits Pyodide's WebAssembly, and the script that binds it, section by section."""

import io
import re
import struct
from collections import Counter
from collections.abc import Container

HEADER_SIZE = 8
CUSTOM, EXPORTS = 0, 7
WORD = re.compile(r"[\w$]+")
BINDING = re.compile(r'(?<=;)([\w$]+)=Module\["\1"\]=wasmExports\["[\w$]+"\](?:\.value>>>0)?;')


def without_unused_exports(wasm: bytes, script: str, loader: str) -> tuple[bytes, str]:
    """Drop the exports that neither `script` nor `loader` uses.

    Thousands are there only for compiled extensions, which most pages never load, and every
    start would download and link them all.
    """
    mentions = Counter(WORD.findall(BINDING.sub("", script) + loader))
    # A bound name that is mentioned just once more is only being declared.
    unused = {name for name in BINDING.findall(script) if mentions[name] == 1}
    script = BINDING.sub(lambda match: "" if match[1] in unused else match[0], script)
    script = re.sub(r"([\w$]+),", lambda match: "" if match[1] in unused else match[0], script)
    used = set(WORD.findall(script + loader))

    start, end, body = export_section(wasm)
    return wasm[:start] + bytes([EXPORTS]) + sized(only(used, body)) + wasm[end:], script


def exports_patch(lean: bytes, whole: bytes) -> bytes:
    """What gives `lean` all its exports back: where its own start and end, and then the others."""
    start, end, _ = export_section(lean)
    return struct.pack("<II", start, end) + whole[slice(*export_section(whole)[:2])]


def export_section(wasm: bytes) -> tuple[int, int, bytes]:
    """Where it starts and ends, and its body."""
    reader = io.BytesIO(wasm)
    reader.seek(HEADER_SIZE)
    while True:
        start, kind, body = reader.tell(), reader.read(1), reader.read(read_number(reader))
        if kind[0] == EXPORTS:
            return start, reader.tell(), body


def only(names: Container[str], exports: bytes) -> bytes:
    reader, kept = io.BytesIO(exports), []
    for _ in range(read_number(reader)):
        name, kind, index = reader.read(read_number(reader)), reader.read(1), read_number(reader)
        if name.decode() in names:
            kept.append(sized(name) + kind + leb128(index))
    return leb128(len(kept)) + b"".join(kept)


def custom_section(name: bytes, data: bytes) -> bytes:
    return bytes([CUSTOM]) + sized(sized(name) + data)


def sized(data: bytes) -> bytes:
    return leb128(len(data)) + data


def leb128(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + leb128(rest) if rest else bytes([low])


def read_number(reader: io.BytesIO) -> int:
    more, low = divmod(reader.read(1)[0], 128)
    return low + 128 * read_number(reader) if more else low
