"""One rule decides what is published, and nothing private gets past it."""

import gzip
import io
import tempfile
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import write_book
from tests.drafting import LESSON, article, faults, site
from tinkerbook.build import build
from tinkerbook.bundle import runtime_files
from tinkerbook.diagnostics import BookError
from tinkerbook.privacy import private_kind

SECRET, SHOWN = "zqsecret", "zqshown"
DRAFT = f"---\ndraft: true\n---\n{SECRET}"
PRIVATE = [
    *(".env", ".env.local", "prod.env", "PROD.ENV", "app.env.production", "secrets.toml"),
    *("a.py~", "a.py.bak", "a.bak.md", "a.css.orig", "a.md.old", "a.py.swp", "#a.py#", "~$a.md"),
    *("debug.log", "debug.log.1", "id_rsa", "id_ed25519", "server.pem", "Thumbs.db"),
    *(".git/config", ".notes/a.md", "old.bak/a.md", "__pycache__/a.txt"),
]


def link(root, name, target):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).symlink_to(target)


@pytest.mark.parametrize("name", PRIVATE)
def test_a_link_to_a_private_file_is_a_fault(tmp_path, name):
    told = faults(tmp_path, {LESSON: f"![a](../{name.replace('#', '%23')})", name: ""})
    assert len(told) == 1 and told[0].startswith(f"{LESSON}:1: '../{name}' is never published")


@pytest.mark.parametrize(
    "name", ["log.md", "np.log.png", "env.py", "python.env.md", "keys.py", "old.md", "id_rsa.pub"]
)
def test_a_name_that_only_looks_private_is_not(name):
    assert private_kind(["content", name]) == ""


def test_public_keeps_what_hosts_read_and_no_other_hidden_file(tmp_path):
    kept = {".well-known/a.txt", ".nojekyll", "a/.htaccess", "_headers", "CNAME"}
    names = [*kept, ".htpasswd", ".well-known/.env", *PRIVATE]
    files = site(tmp_path, {LESSON: "", **{f"public/{name}": "" for name in names}})
    assert files.keys() & names == kept


@pytest.mark.parametrize(
    "text",
    ["![a](02-two.md)", "<embed src=02-two.md>", "[a](two.txt)", "[a](03.qmd)", "[a](/.env)"],
)
def test_a_drafts_source_cannot_be_reached_by_any_link(tmp_path, text):
    link(tmp_path, "content/two.txt", "02-two.md")
    files = {"content/02-two.md": DRAFT, "content/03.qmd": DRAFT, "public/.env": ""}
    [told] = faults(tmp_path, {LESSON: text, **files})
    assert "is never published" in told


def test_the_books_image_follows_the_rule(tmp_path):
    [told] = faults(
        tmp_path, {"site.toml": 'title = "T"\nimage = ".a.png"', ".a.png": "", LESSON: ""}
    )
    assert told.startswith("site.toml:2: '.a.png' is never published, as it is hidden")


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("content/02-two.md", "../../outside/a.md"),
        ("content/02-two.md", "../.notes/a.md"),
        ("content/02-two.md", "gone.md"),
        ("content/part", "../../outside"),
        ("public", "../outside"),
        ("public/a.txt", "../content/01-one.md"),
        ("theme/css/99.css", "../../../outside/a.md"),
    ],
)
def test_a_symlink_to_what_may_not_be_published_is_a_fault(tmp_path, name, target):
    link(root := tmp_path / "book", name, target)
    [told] = faults(root, {LESSON: "", "../outside/a.md": "", ".notes/a.md": ""})
    assert told.startswith(f"{name}: this link does not lead to a file that can be published")


def test_a_part_that_is_a_symlink_within_the_book_is_included_once(tmp_path):
    links = {"content/2-part": "../shared", "shared/again": ".", "content/data": "../../nowhere"}
    for name, target in links.items():
        link(tmp_path, name, target)
    files = {LESSON: "[a](../shared/a.md)", "shared/a.md": "![a](a.png)", "shared/a.png": ""}
    assert [name for name in site(tmp_path, files) if "part/" in name] == ["part/a/index.html"]
    assert 'href="../part/a/"' in article(tmp_path, {})


def unpacked(data):
    """A file's bytes, and those of all that is packed in it."""
    yield data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    elif data.startswith(b"\x1f\x8b"):
        yield gzip.decompress(data)
    elif data.startswith(b"\x78\x9c"):
        yield zlib.decompress(data)


def holders(out, word):
    files = (path for path in out.rglob("*") if path.is_file())
    named = {path.relative_to(out).as_posix(): path for path in files}
    return [
        name
        for name in named.keys() - runtime_files().keys()
        if word in name or any(word.encode() in data for data in unpacked(named[name].read_bytes()))
    ]


FOLDERS = [
    "content",
    "content/part",
    "public",
    "public/.well-known",
    "demos",
    "demos/data",
    "shared",
]
FOLDERS += ["theme/css", "theme/js", "theme/static", "theme/fonts"]
WIDGET = f"""
from tinkerbook.kit import Slider, Widget

class Echo(Widget):
    count = Slider("Count", 1, min=1, max=2, step=1)

    def view(self):
        return "{SHOWN}"

    def describe(self):
        return "An echo."
"""
DEMO = ":::{widget} demos.Echo\n:count.label: %s\n:::"
BOOK = {
    "site.toml": 'title = "T"\nurl = "https://example.org"\npackages = ["demos"]',
    "demos/__init__.py": WIDGET,
    "content/0-demo.md": f"{SHOWN}\n\n{DEMO % SHOWN}",
}
folders = st.sampled_from(FOLDERS)
fronts = st.builds(
    "---\n{}{}\n{}\n".format,
    st.sampled_from(["", "last updated: x\n", "og.image: x\n", "# x\n", f"title: {SECRET}\n"]),
    st.sampled_from(["draft: true", "draft: yes  # x", "'draft': True"]),
    st.sampled_from(["---", "..."]),
) | st.just("+++\ndraft = true\n+++\n")
BODY = f"# {SECRET}\n\n![a]({SECRET}.png)\n\n{DEMO % SECRET}"
# Each is a few private files. Links go to the first.
secrets = st.one_of(
    st.builds(
        lambda comment: {"content/notes.md": f"{SHOWN}\n\n{comment.format(SECRET)}\n\n{SHOWN}"},
        st.sampled_from(["% {}", "<!-- {} -->", "A <!--\n{} --> b", "<div><!-- {} --></div>"]),
    ),
    st.builds(lambda at, name: {f"{at}/{name}": SECRET}, folders, st.sampled_from(PRIVATE)),
    st.builds(lambda name: {f"../outside/{name}": SECRET}, st.sampled_from(["a.md", "a.py"])),
    st.builds(
        lambda at, front: {f"{at}/{SECRET}.md": front + BODY, f"{at}/{SECRET}.png": SECRET},
        st.sampled_from(["content", "content/part"]),
        fronts,
    ),
    st.builds(
        lambda name, front: {
            f"content/later/{name}": SECRET,
            "content/later/index.md": front + SECRET,
        },
        st.sampled_from(["a.md", "deep/a.md"]),
        fronts,
    ),
)
# A way to reach one of them: a symlink in some folder, to it or to its folder, or a page's address.
symlinks = st.tuples(folders, st.sampled_from(["b.md", "b.txt", "b.css", "b"]))
mentions = st.sampled_from(["[a](<../{}>)", "![a](<../{}>)", '<iframe src="../{}"></iframe>'])


@settings(max_examples=40)
@given(st.lists(st.tuples(secrets, st.none() | symlinks | mentions), min_size=1, max_size=6))
def test_no_private_text_reaches_any_file_of_the_site(planted):
    with tempfile.TemporaryDirectory() as folder:
        root, out = write_book(Path(folder, "book").resolve(), BOOK), Path(folder, "site")
        ways = []
        for number, (files, way) in enumerate(planted):
            write_book(root, files)
            target = next(iter(files))
            if isinstance(way, str):
                ways.append(name := f"content/{number}-page{number}.md")
                write_book(root, {name: way.format(target.replace("#", "%23"))})
            elif way:
                ways.append(name := f"{way[0]}/n{number}{way[1]}")
                is_folder = way[1] == "b" and "outside" in target
                link(root, name, (root / target).parent if is_folder else root / target)
        try:
            build(root, out)
        except BookError as error:  # What the build let pass must be safe as well.
            for path in {fault.path for fault in error.faults}:
                assert path.name in [Path(way).name for way in ways]
                path.unlink()
            build(root, out)
        assert holders(out, SECRET) == []
        assert {".zip", ".bin", ".pf_fragment"} <= {
            Path(name).suffix for name in holders(out, SHOWN)
        }


def test_drafts_and_copies_stay_private_as_other_tools_mark_them(tmp_path):
    names = ("content/_drafts/a.md", "content/01-one - Copy.md", "content/a.old.md", "public/a.wbk")
    files = dict.fromkeys(names, "Secret") | {
        "public/notes/a.md": "---\ndraft: true\n---\nSecret",
        "content/b.md": "---\npublished: false\n---\nSecret",
        "content/c.md": "---\nstatus: Draft\n---\nSecret",
    }
    plain = site(tmp_path / "plain", {LESSON: "Hi"})
    assert sorted(site(tmp_path / "mixed", {LESSON: "Hi", **files})) == sorted(plain)
