"""`air_of` gives the same bits in every language."""

import pytest

import volley

# A program, and its statement that prints one coefficient of one ball.
PROGRAMS = {
    ".c": (
        "#include <stdio.h>\n#include <volley/volley.h>\nint main(void) {{ {} }}",
        'printf("%.17g\\n", volley_air_of(volley_ball_{}(), 1.2).{});',
    ),
    ".cpp": (
        "#include <cstdio>\n#include <volley/balls.hpp>\nint main() {{ {} }}",
        'std::printf("%.17g\\n", volley::air_of(volley::balls::{}).{});',
    ),
    ".cs": (
        "using Volley; class Program {{ static void Main() {{ {} }} }}",
        'System.Console.WriteLine(Balls.AirOf(Balls.{}).{}.ToString("G17", '
        "System.Globalization.CultureInfo.InvariantCulture));",
    ),
}


@pytest.mark.parametrize("suffix", PROGRAMS)
def test_the_coefficients_are_pythons(suffix, program, tmp_path):
    expected = {
        (ball, name): value
        for ball in volley.balls.PRESETS
        for name, value in volley.air_of(ball).items()
    }
    frame, statement = PROGRAMS[suffix]
    source = tmp_path / f"balls{suffix}"
    source.write_text(frame.format("\n".join(statement.format(*key) for key in expected)))
    assert [float(line) for line in program(source)().split()] == list(expected.values())
