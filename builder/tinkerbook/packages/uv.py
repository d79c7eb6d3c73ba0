"""Running uv, which can resolve and fetch for a platform other than this one."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from ..bundle.runtime import runtime

_turn = threading.Lock()


class UvFailed(Exception):
    """Its argument is uv's own account, on one line."""


def uv_pip(command: str, *arguments: str, folder: Path) -> None:
    """Run `uv pip COMMAND` for the browser's Python. No package's code is ever run."""
    from uv import find_uv_bin

    with _turn:  # It uses `sysconfig`, whose first use is not safe from threads.
        program = find_uv_bin()
    target = ["--python-platform", f"wasm32-pyemscripten_{runtime().abi}"]
    target += ["--python-version", ".".join(map(str, runtime().python))]
    safely = ["--only-binary", ":all:", "--python", sys.executable, "--no-python-downloads"]
    environment = dict(os.environ)
    if (index := environment.get("PIP_INDEX_URL")) and "UV_INDEX_URL" not in environment:
        environment.setdefault("UV_DEFAULT_INDEX", index)
    done = subprocess.run(
        [program, "pip", command, *arguments, *target, *safely, "--quiet", "--color=never"],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd=folder,
        env=environment,
        check=False,
    )
    if done.returncode:
        account = re.sub(r"\b(?:error|cause): |[×╰─▶├│]", "", done.stderr.partition("hint:")[0])
        raise UvFailed(" ".join(account.split()))
