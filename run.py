"""Set up a private environment in .venv if need be, then run something in it. Needs only Python.

python run.py              open the site
python run.py odds FILE    any other `threefronts` command
python run.py test         lint, check types and imports, and run every test; arguments go to pytest alone
python run.py benchmark    measure speed against the baselines
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PACKAGES = ("rules", "widgets", "book")
# Debian's package for each program that the tests run, and the commands that will do.
TEST_PROGRAMS = {
    "chromium-headless-shell": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "nginx-light": ("nginx", "/usr/sbin/nginx"),
    "npm": ("npm",),
}
TEST_FONTS = ("fonts-noto-cjk", "fonts-noto-core")
# A file's tests share their servers. The third worker uses the cores while browser tests wait.
WHOLE_SUITE = ("-q", "--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder", "--durations=20")


def run(*command: object, cwd: Path = ROOT) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=cwd):
        sys.exit(status)


def environment(name: str, steps: list[list[str]], inputs: list[Path]) -> Path:
    """The Python of a virtual environment, in which `steps` are run whenever `inputs` change."""
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "installed"
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing into {folder}. The first time, this takes a minute or two.", file=sys.stderr)
        if not python.exists():
            venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        for step in steps:
            run(python, "-m", *step, "--quiet")
        stamp.write_text(digest)
    return python


def readers_python() -> Path:
    # Not editable: that needs symbolic links, which git on Windows does not make.
    files = (path for package in PACKAGES for path in sorted((ROOT / package).rglob("*")))
    sources = [path for path in files if path.is_file() and "__pycache__" not in path.parts]
    return environment(".venv", [["pip", "install", "."]], [ROOT / "pyproject.toml", *sources])


def install_test_programs() -> None:
    missing = [package for package, names in TEST_PROGRAMS.items() if not any(map(shutil.which, names))]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--no-install-recommends", *missing, *TEST_FONTS)
    elif missing:
        sys.exit(
            f"The tests need these programs on PATH. On Debian: sudo apt-get install {' '.join(missing)}"
        )
    run("npm", "ci", "--silent", cwd=ROOT / "tests")


def developers_python() -> Path:
    # Tests and benchmarks start many processes, which should find bytecode as an installed copy does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    steps = [["pip", "install", "uv"], ["uv", "pip", "install", "--editable", ".[dev]"]]
    with ThreadPoolExecutor() as pool:
        programs = pool.submit(install_test_programs)
        python = environment(".venv-dev", steps, [ROOT / "pyproject.toml"])
    programs.result()
    return python


def lint(python: Path) -> None:
    run(python, "-m", "ruff", "check", ".")
    run(python, "-m", "ruff", "format", "--check", ".")
    with ThreadPoolExecutor() as pool:
        types = pool.submit(run, python, "-m", "mypy")
        run(python, "-m", "deptry", ".")
        # The tests may use any declared package, but none that only comes along with another.
        run(python, "-m", "deptry", "tests", "--exclude=.*/node_modules", "--ignore=DEP001,DEP002,DEP004")
        run(python.with_name("lint-imports"), "--no-cache", "--no-logo")
    types.result()


def main(command: str = "serve", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Three Fronts needs Python 3.11 or newer.")
    if command == "test":
        python = developers_python()
        if not arguments:
            lint(python)
        run(python, "-m", "pytest", *(arguments or WHOLE_SUITE))
    elif command == "benchmark":
        run(developers_python(), "-m", "tests.benchmarks", *arguments)
    else:
        python = str(readers_python())
        line = [python, "-P", "-m", "threefronts.book", *(["serve"] if command[0] == "-" else []), command]
        if os.name == "nt":
            run(*line, *arguments, cwd=Path.cwd())
        else:
            # Replacing this process lets a signal meant for the server reach it.
            os.execv(python, [*line, *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
