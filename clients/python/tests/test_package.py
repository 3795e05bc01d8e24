"""As a new user meets it: installed outside the checkout, and with the manual's own programs."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import ARM, ROOT, TRIANGLE, write

from diorama import Scene

FIRST_PROGRAM = "import diorama; diorama.Scene('installed', clear=True).add_box('crate'); print(diorama.__file__)"


def run(folder: Path, *command: str | Path, python_path: Path | None = None) -> str:
    environment = {**os.environ, "PYTHONPATH": str(python_path or "")}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_and_use(folder: Path, source: str | Path) -> None:
    """With the libraries that are here already, so that it needs no network."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check", "--no-compile"]
    run(folder, sys.executable, "-m", "pip", "install", *offline, "--target", "site", source)
    assert run(folder, sys.executable, "-c", FIRST_PROGRAM, python_path=folder / "site").startswith(str(folder))
    assert "crate" in Scene("installed")


def test_it_installs_from_a_wheel(tmp_path: Path) -> None:
    run(ROOT / "clients/python", sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    (wheel,) = tmp_path.glob("diorama-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "diorama/py.typed" in names and any(name.endswith("/LICENSE") for name in names)
    version = re.search(r"<artifactId>diorama</artifactId>\s*<version>([\d.]+)", (ROOT / "pom.xml").read_text())
    assert version and wheel.name.startswith(f"diorama-{version[1]}-")
    install_and_use(tmp_path, wheel)


def test_it_installs_from_a_git_url(tmp_path: Path) -> None:
    """From a repository of the files as they are now, committed or not."""
    repository = tmp_path / "repository"
    shutil.copytree(ROOT / "clients", repository / "clients", ignore=shutil.ignore_patterns("__pycache__"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgSign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "The client"]):
        run(repository, *git, *command)
    install_and_use(tmp_path, f"git+{repository.as_uri()}#subdirectory=clients/python")


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual_runs(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    write(tmp_path, {"chair/chair.obj": TRIANGLE, "arm_description/urdf/arm.urdf": ARM})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Scene, "wait", Scene.stop)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks or page == "README.md"
    exec("\n".join(blocks), {})
