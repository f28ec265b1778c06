"""C++, C, Python and C# give the same bits for the same rows, each through its own field names."""

from pathlib import Path

import numpy as np
import pytest

from rows import KERNELS, TARGETS, bits, make_rows, run
from volley import Status

ROWS = 1003


@pytest.fixture(scope="module", params=["solve.cpp", "solve.c", "Solve.cs"])
def solve(request, program):
    return program(Path(__file__).parent / "same_bits" / request.param)


@pytest.mark.parametrize(("precision", "dtype"), [("f32", np.float32), ("f64", np.float64)])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_bits_are_pythons(solve, kernel, precision, dtype, tmp_path):
    rows = make_rows(kernel, ROWS, dtype)
    next(iter(rows.values()))[5] = np.nan
    result = run(kernel, rows, dtype)
    assert result.status[5] == Status.invalid
    assert np.count_nonzero(result.status == Status.hit) > ROWS // 10

    expected = bits(result)
    (tmp_path / "in").mkdir()
    (tmp_path / "out").mkdir()
    for name, value in rows.items():
        np.asarray(value).tofile(tmp_path / "in" / name)
        (tmp_path / "in" / f"{name}.dtype").write_text(np.asarray(value).dtype.name)
    for name, answer in expected.items():
        (tmp_path / "out" / name).write_bytes(b"\xaa" * len(answer))
        (tmp_path / "out" / f"{name}.dtype").write_text(result[name].dtype.name)
    solve(kernel, precision, str(ROWS), str(TARGETS), cwd=tmp_path)
    assert {name: (tmp_path / "out" / name).read_bytes() for name in expected} == expected
