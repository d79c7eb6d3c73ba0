import errno
import os
import resource
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.conftest import tinkerbook
from tinkerbook.book import load
from tinkerbook.diagnostics import Refusal
from tinkerbook.starter import create
from tinkerbook.starter.origin import address

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc"}}


def test_a_new_book_has_no_faults_and_its_next_step_is_printed(tmp_path):
    result = tinkerbook("new", "tall clocks", cwd=tmp_path)
    assert "tinkerbook serve 'tall clocks'" in result.stdout
    assert (tmp_path / "tall clocks/.gitignore").is_file()
    assert tinkerbook("check", tmp_path / "tall clocks").returncode == 0


@pytest.mark.parametrize(
    ("name", "title"),
    [("tall-clocks", "Tall clocks"), ('a "b" \\ 🕰', 'A "b" \\ 🕰'), ("__", "My book")],
)
def test_the_title_comes_from_the_folder(tmp_path, name, title):
    create(tmp_path / name)
    assert load(tmp_path / name).config.title == title


@pytest.mark.parametrize("name", ["site.toml", "content"])
def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(Refusal, match=name):
        create(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_books_named_c_c_plus_plus_and_c_sharp_get_their_own_ids(tmp_path):
    for name in ("C", "C++", "C#", "∑"):
        create(tmp_path / name)
    books = [load(folder) for folder in sorted(tmp_path.iterdir())]
    assert [book.config.id for book in books] == ["c", "c-sharp", "c-plus-plus", "n-ary-summation"]


def test_a_disk_that_fills_inside_a_file_is_left_as_it_was(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    assert tinkerbook("new", tmp_path / "a/b", preexec_fn=limit, env=env).returncode == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failure_at_the_last_file_leaves_only_what_was_there(tmp_path, monkeypatch, error):
    def open_or_fail(path, *how, original=Path.open, **more):
        if path.name == "site.toml":
            raise error
        return original(path, *how, **more)

    (tmp_path / "content").mkdir()
    monkeypatch.setattr(Path, "open", open_or_fail)
    with pytest.raises(type(error)):
        create(tmp_path)
    assert list(tmp_path.rglob("*")) == [tmp_path / "content"]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {"url": "https://me:secret@git.example/a.git", **GIT},
            "git+https://git.example/a.git@abc",
        ),
        ({"url": "ssh://git@git.example:22/a.git", **GIT}, "git+https://git.example/a.git@abc"),
        ({"url": "https://files.example/a.whl?token=secret"}, "https://files.example/a.whl"),
        ({"url": "https://files.example/${{secrets.KEY}}.whl"}, ""),
        ({"url": "file:///home/me/tinkerbook", **GIT}, ""),
        ({"url": "file:///home/me/a.whl"}, ""),
        ({}, ""),
    ],
)
def test_only_a_web_address_without_credentials_goes_into_the_workflow(record, expected):
    assert address(record) == expected


@pytest.mark.parametrize(
    ("line", "variable", "used"),
    [
        ("", "", None),
        ("", "tinkerbook", None),
        ("git+https://a.example/b", "", "git+https://a.example/b"),
        ("git+https://a.example/b", "https://c.example/d.whl", "https://c.example/d.whl"),
    ],
)
def test_the_workflow_stops_at_once_without_an_address(tmp_path, monkeypatch, line, variable, used):
    monkeypatch.setattr("tinkerbook.starter.installed_from", lambda: line)
    create(tmp_path)
    workflow = yaml.safe_load((tmp_path / ".github/workflows/deploy.yml").read_text())
    env = os.environ | workflow["env"] | {"VARIABLE": variable, "GITHUB_ENV": str(tmp_path / "env")}
    script = workflow["jobs"]["build"]["steps"][0]["run"]
    result = subprocess.run(["sh", "-ec", script], env=env, capture_output=True, text=True)
    if used:
        assert (tmp_path / "env").read_text() == f"ADDRESS={used}\n"
    else:
        assert result.returncode == 1
        assert "Set TINKERBOOK_SOURCE" in result.stdout
