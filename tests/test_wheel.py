"""The wheel is whole, and serves from outside the checkout."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_and_serves_a_chapter(wheel, tmp_path):
    tracked = subprocess.check_output(["git", "ls-files", "rules", "widgets", "book"], cwd=ROOT, text=True)
    assert {f"threefronts/{name}" for name in tracked.splitlines()} <= set(zipfile.ZipFile(wheel).namelist())

    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, wheel]
    subprocess.run(install, check=True)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}, "text": True}
    where = [sys.executable, "-c", "import threefronts.book as book; print(book.__file__)"]
    assert subprocess.check_output(where, **options).startswith(str(target))

    serve = [target / "bin" / "threefronts", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **options) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            with urlopen(f"{address}ja/cards/reach") as page:
                assert 'id="cards.reach"' in page.read().decode()
        finally:
            server.terminate()


def test_the_conda_environment_has_the_same_dependencies_and_versions():
    def versions(lines):
        requirements = (Requirement(line) for line in lines if isinstance(line, str))
        return {canonicalize_name(each.name): each.specifier for each in requirements}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    conda = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    tools = [f"python{project['requires-python']}", "nodejs"]
    *packages, by_pip = conda["dependencies"]
    listed = [name.replace("matplotlib-base", "matplotlib") for name in (*packages, *by_pip["pip"][:-1])]
    assert versions(listed) == versions([*tools, *project["dependencies"]])
