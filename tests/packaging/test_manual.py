"""The code in the README and in the manual compiles and runs.

Every block of the README must be a complete program. In docs/, fragments are passed over. Where the
next block is `text` and is introduced by a line that ends in "prints:", it must be the output.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SUFFIXES = {"cpp": ".cpp", "c": ".c", "python": ".py", "csharp": ".cs"}
COMPLETE = re.compile(r"\bint main\(|\bstatic \w+ Main\(|^(import|from) volley\b", re.MULTILINE)
BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL)
OUTPUT = re.compile(r"\s*[^\n]*[Pp]rints:\s*```text\n(?P<text>.*?)^```$", re.MULTILINE | re.DOTALL)


def programs_in(page):
    text = page.read_text()
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        if language in SUFFIXES and (page.name == "README.md" or COMPLETE.search(code)):
            output = OUTPUT.match(text, block.end())
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(language, code, output and output["text"], id=f"{page.name}:{line}")


PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]


def test_the_readme_has_code():
    assert list(programs_in(ROOT / "README.md"))


@pytest.mark.parametrize(
    ("language", "code", "output"), [each for page in PAGES for each in programs_in(page)]
)
def test_a_program(language, code, output, program, tmp_path):
    source = tmp_path / f"example{SUFFIXES[language]}"
    source.write_text(code)
    printed = program(source)()
    assert output in (None, printed)
