import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.conftest import build_site, tinkerbook, write_book
from tinkerbook.book import load
from tinkerbook.diagnostics import Refusal
from tinkerbook.output import check_destination, staging
from tinkerbook.starter import create

LONG = ("Some words to fill a page. " * 50 + "\n\n") * 50  # Two are worth two processes.


@pytest.fixture
def root(tmp_path):
    return write_book(tmp_path / "book", {"content/01-one.md": "First words."})


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def publish(out, files):
    with staging(out) as write:
        write(files)


def python(code, *arguments, **options):
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], **options)


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/site", "public/site", "site.toml", "site.toml/site"]
)
def test_the_book_and_its_source_are_refused(root, out):
    with pytest.raises(Refusal, match="will not write to"):
        check_destination(root / out, load(root))


def test_a_refusal_names_the_folder_and_deletes_nothing(root, tmp_path):
    out = tmp_path / "site"
    publish(out, {"a/index.html": b"ours"})
    (out / "a/notes.txt").write_text("theirs")
    before = contents(tmp_path)
    result = tinkerbook("build", root, "--out", out)
    assert result.returncode == 2
    assert f"{out}: it holds a/notes.txt, which the build did not write" in result.stderr
    assert contents(tmp_path) == before


def test_a_file_that_arrives_during_a_build_is_kept(tmp_path):
    out = tmp_path / "site"
    out.mkdir()
    with pytest.raises(Refusal), staging(out):
        (out / "notes.txt").write_text("theirs")
    assert contents(tmp_path) == {"site/notes.txt": b"theirs"}


def test_stale_files_and_litter_go(tmp_path):
    publish(tmp_path / "site", {"old/index.html": b"old"})
    (tmp_path / "site/old/.DS_Store").touch()
    (tmp_path / "site/Thumbs.db").touch()
    publish(tmp_path / "site", {"new.html": b"new"})
    assert contents(tmp_path).keys() == {"site/new.html", "site/.tinkerbook"}


def test_a_link_to_the_site_stays_a_link_and_one_inside_it_is_refused(tmp_path):
    (tmp_path / "real").mkdir()
    (link := tmp_path / "link").symlink_to("real")
    publish(link, {"a": b"a"})
    assert link.is_symlink() and (tmp_path / "real/a").is_file()
    (link / "a").unlink()
    (link / "a").symlink_to(tmp_path)
    with pytest.raises(Refusal, match="it holds a,"):
        publish(link, {})


def test_a_full_disk_leaves_the_last_site(tmp_path):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    publish(tmp_path / "site", {"a": b"good"})
    before = contents(tmp_path)
    with pytest.raises(OSError, match="No space"):
        publish(tmp_path / "site", {"a": b"bad", "b": full})
    assert contents(tmp_path) == before


def test_a_killed_build_leaves_the_last_site_and_the_next_one_cleans_up(tmp_path):
    publish(out := tmp_path / "site", {"a": b"good"})
    code = """
import os, pathlib, sys
from tinkerbook.output import staging
with staging(pathlib.Path(sys.argv[1])) as write:
    write({"a": b"bad", "b": lambda: os._exit(9)})
"""
    assert python(code, out).wait() == 9
    assert (out / "a").read_bytes() == b"good"
    publish(out, {"c": b"next"})
    assert contents(tmp_path).keys() == {"site/c", "site/.tinkerbook"}


def test_a_swap_that_fails_halfway_is_undone(tmp_path, monkeypatch):
    publish(out := tmp_path / "site", {"a": b"good"})
    rename = Path.rename
    monkeypatch.setattr(
        Path, "rename", lambda old, new: rename(old / "absent" if old.name == "new" else old, new)
    )
    with pytest.raises(FileNotFoundError):
        publish(out, {"a": b"bad"})
    assert (out / "a").read_bytes() == b"good"


def test_builds_at_once_take_turns(tmp_path):
    sites = [{f"{n}/{page}": b"" for page in range(100)} for n in range(4)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(publish, [tmp_path / "site"] * 4, sites))
    assert contents(tmp_path / "site").keys() - {".tinkerbook"} in [site.keys() for site in sites]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_no_worker_behind(root, stop):
    loop = ":::{python}\nprint('looping', flush=True)\nwhile True: pass\n:::\n"
    write_book(root, {"content/01-one.md": loop + LONG, "content/02-two.md": LONG})
    code = "import os; os.cpu_count = lambda: 2; from tinkerbook.cli import main; main()"
    build = python(code, "build", root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert build.stdout.readline() == "looping\n"
    build.send_signal(stop)
    _, errors = build.communicate(timeout=60)  # Workers hold the pipes open while they live.
    assert (build.returncode, errors) in [(130, "Stopped.\n"), (-signal.SIGKILL, "")]


def test_public_files_are_copied_as_they_are(root, tmp_path):
    public = {"CNAME": b"book.example\r\n", ".well-known/id": b"\xff"}
    write_book(
        root, {f"public/{name}": data for name, data in (public | {".DS_Store": b""}).items()}
    )
    site = contents(build_site(root, tmp_path / "site"))
    assert public.items() <= site.items()
    assert ".nojekyll" in site and ".DS_Store" not in site


def test_public_files_that_collide_or_lead_outside_are_faults(root):
    names = ["404.HTML", "index.html/a", "one", "pagefind/a.js"]
    write_book(root, {f"public/{name}": "" for name in names})
    (root.parent / "private").touch()
    (root / "public/link").symlink_to(root.parent / "private")
    errors = tinkerbook("check", root).stderr
    assert all(f"public/{name}: {name} collides" in errors for name in names)
    assert "public/link: this link does not lead" in errors


def test_the_bytes_do_not_depend_on_folder_hash_seed_cores_or_start_method(tmp_path):
    code = """
import os, sys
from tinkerbook.cli import main
from tinkerbook.runner import workers
cores, workers.CAN_FORK = int(sys.argv.pop()), False
os.cpu_count = lambda: cores
main()
"""
    sites = []
    for cores in (1, 2):
        create(root := tmp_path / f"é {cores}" / "book")
        pages = [(f"content/{n}-page{n}.md", LONG if n < 4 else f"Page {n}") for n in range(2, 20)]
        for name, text in pages[:: 1 if cores == 1 else -1]:
            (root / name).write_text(text)
        env = os.environ | {"PYTHONHASHSEED": str(cores)}
        assert python(code, "build", root, cores, env=env).wait() == 0
        sites.append(contents(root / "_site"))
    assert sites[0].keys() == sites[1].keys()
    assert [name for name in sites[0] if sites[0][name] != sites[1][name]] == []
