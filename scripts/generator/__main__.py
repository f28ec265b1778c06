"""Brings the generated files up to date, or checks that they are."""

import argparse
import re
import sys
from pathlib import Path

from .files import MARK, generate
from .load import DescriptionError, load


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def left_over(root: Path, files: dict[str, str]) -> list[str]:
    """Files that an earlier run wrote, and that nothing describes any more."""
    earlier = re.findall(r"^/(\S+) linguist-generated$", text_of(root / ".gitattributes"), re.M)
    return [path for path in earlier if path not in files and MARK in text_of(root / path)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    check = parser.parse_args().check
    root = Path(__file__).resolve().parents[2]
    try:
        files = generate(load(root / "kernels/api"), root)
    except DescriptionError as error:
        print(f"kernels/api: {error}", file=sys.stderr)
        return 1

    unwanted = left_over(root, files)
    stale = [path for path, text in files.items() if text_of(root / path) != text]
    if check and (stale or unwanted):
        print("Stale; run scripts/generate:", *stale, *unwanted, sep="\n  ", file=sys.stderr)
        return 1
    for path in unwanted:
        (root / path).unlink()
        print("Removed", path)
    for path in stale:
        (root / path).write_text(files[path], encoding="utf-8", newline="\n")
        print("Wrote", path)
    return 0


sys.exit(main())
