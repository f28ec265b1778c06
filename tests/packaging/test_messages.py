"""A wrong element type is refused in one line that says what was expected."""

import subprocess
from pathlib import Path

import pytest

INCLUDE = Path(__file__).parents[2] / "kernels/include"
PROGRAM = """
#include <volley/intercept.hpp>
#include <volley/layouts.hpp>
struct Point { double x, y, z; };
void call(double* doubles, const float* floats, long* longs, int* ints, Point* points) {
  (void)volley::intercept<float>(1, %s);
}
"""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("{.speed = doubles}, {}", "elements must be float"),
        ("{.target_position = volley::vectors(points)}, {}", "elements must be float"),
        ("{.target_index = longs}, {}", "must be std::int32_t"),
        ("{}, {.status = ints}", "must be of its enumeration, or std::uint8_t"),
        ("{}, {.time = floats}", "an output must not be const"),
    ],
)
def test_a_wrong_element_type(arguments, message):
    command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{INCLUDE}", "-xc++", "-"]
    done = subprocess.run(command, input=PROGRAM % arguments, capture_output=True, text=True)
    assert done.returncode != 0
    assertions = [line for line in done.stderr.splitlines() if "error: static" in line]
    assert len(assertions) == 1, done.stderr
    assert message in assertions[0]
