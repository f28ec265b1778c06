"""scripts/generate notices stale files, and refuses descriptions that would give wrong code."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def tree(tmp_path):
    """A copy of all that the generator reads and writes."""
    generated = [
        line.split()[0][1:] for line in (ROOT / ".gitattributes").read_text().splitlines()[1:]
    ]
    for folder in ("kernels/api", "scripts/generator", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for path in [".gitattributes", *generated]:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, tmp_path / path)
    return tmp_path


def generate(tree, *arguments):
    command = [sys.executable, "-m", "generator", *arguments]
    return subprocess.run(command, cwd=tree / "scripts", capture_output=True, text=True)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_check_fails_until_the_files_are_written_again(tree):
    edit(tree / "kernels/api/roots.toml", "The constant term.", "Of x^0.")
    stale = generate(tree, "--check")
    assert stale.returncode == 1
    for path in ("volley.h", "roots.hpp", "Volley.cs", "_kernels.py", "docs/roots.md"):
        assert path in stale.stderr
    assert "intercept" not in stale.stderr
    assert generate(tree).returncode == generate(tree, "--check").returncode == 0


def test_the_files_of_a_removed_kernel_go(tree):
    (tree / "kernels/api/roots.toml").unlink()
    (tree / "docs/roots.md").unlink()
    assert generate(tree).returncode == 0
    assert not list(tree.rglob("roots.hpp"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("default = 0", "defualt = 0", "c4: "),
        ('"not_nan"', '"any"', "lower: `range` must be one of"),
        ('name = "c3"', 'name = "c4"', "two inputs share a name"),
        ("default = 0", 'default = "c0"', "only the input just before it"),
        ("default = 0", 'needs = "c9"', "a rule names c9"),
        ('"Status"', '"State"', "enums.toml has no State"),
    ],
)
def test_a_bad_description_is_named(tree, old, new, message):
    edit(tree / "kernels/api/roots.toml", old, new)
    done = generate(tree)
    assert done.returncode == 1
    assert done.stderr.startswith("kernels/api: roots.toml: ")
    assert message in done.stderr
