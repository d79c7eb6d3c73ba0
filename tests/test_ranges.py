"""Parts of files, which a browser asks for when a reader seeks in a recording."""

from tests.conftest import write_book
from tests.previewing import previewing


def ranges_of(data):
    """Range headers, each with the status, Content-Range and body that answer it."""
    size = len(data)
    return [
        ("bytes=0-1", 206, f"bytes 0-1/{size}", data[:2]),
        ("bytes=0-0", 206, f"bytes 0-0/{size}", data[:1]),
        (f"bytes={size - 9}-", 206, f"bytes {size - 9}-{size - 1}/{size}", data[-9:]),
        ("bytes=-4", 206, f"bytes {size - 4}-{size - 1}/{size}", data[-4:]),
        (f"bytes={size - 2}-{size + 50}", 206, f"bytes {size - 2}-{size - 1}/{size}", data[-2:]),
        (f"bytes={size}-", 416, f"bytes */{size}", b""),
        ("bytes=-0", 416, f"bytes */{size}", b""),
        ("bytes=5-2", 200, None, data),
        ("bytes=0-1,4-5", 200, None, data),
    ]


def test_the_preview_sends_the_part_that_is_asked_for(tmp_path):
    data = bytes(range(200))
    book = write_book(tmp_path, {"content/index.md": "# Surf", "public/surf.ogg": data})
    with previewing(book) as preview:
        for header, *expected in ranges_of(data):
            reply = preview.get("surf.ogg", Range=header)
            assert [reply.status, reply.getheader("Content-Range"), reply.body] == expected, header
        assert reply.getheader("Content-Type") == "audio/ogg"
