"""A bad call names its field and writes nothing; a bad row is only invalid."""

import numpy as np
import pytest

import volley
from rows import make_rows, run

UNAVAILABLE_ISA = next(isa for isa in list(volley.Isa)[1:] if isa not in volley.available_isas())

BAD_ARGUMENTS = [
    ("intercept", "speed", None, ValueError),
    ("intercept", "speed", np.ones(99), ValueError),
    ("intercept", "speed", np.ones((100, 1)), ValueError),
    ("intercept", "speed", "fast", TypeError),
    ("intercept", "speed", 1j, TypeError),
    ("intercept", "speed", [1, None], TypeError),
    ("intercept", "shooter_velocity", np.ones((3, 100)), ValueError),
    ("intercept", "shooter_velocity", np.ones(100), ValueError),
    ("intercept", "shooter_velocity", np.ones((100, 1, 3)), ValueError),
    ("intercept", "target_velocity", np.ones((5, 3)), ValueError),
    ("intercept", "target_index", np.zeros(100), TypeError),
    ("intercept", "target_index", np.zeros(100, bool), TypeError),
    ("intercept", "threads", -2, ValueError),
    ("intercept", "threads", 1.5, TypeError),
    ("intercept", "isa", "mmx", ValueError),
    ("intercept", "isa", UNAVAILABLE_ISA, ValueError),
    ("intercept", "dtype", np.float16, ValueError),
    ("intercept", "dtype", "real", TypeError),
    ("intercept", "outputs", ["time"], ValueError),
    ("ballistic", "gravity", -9.81, ValueError),
    ("ballistic", "arc", "steep", ValueError),
    ("ballistic", "integrator", "verlet", ValueError),
    ("ballistic", "integrator", volley.Motion.rigid, ValueError),
    ("ballistic", "step", None, ValueError),
    ("ballistic", "step", [0.1, 0.2], TypeError),
    ("flight", "tolerance", 0, ValueError),
    ("flight", "tolerance", 0.1, ValueError),
    ("flight", "spin", np.ones(100), ValueError),
    ("flight", "spin", (1, 2), ValueError),
    ("bat_ball", "pivot", 3, ValueError),
    ("crossing", "sense", 3, ValueError),
    ("select_target", "target_mask", 2**32, ValueError),
    ("select_target", "target_layers", [1, 2], ValueError),
]


@pytest.mark.parametrize(("kernel", "field", "value", "error"), BAD_ARGUMENTS)
def test_a_bad_argument(kernel, field, value, error):
    rows = make_rows(kernel)
    dtype = value if field == "dtype" else np.float64
    if field != "dtype":
        rows[field] = value
    status = np.full(100, 9, np.uint8)
    with pytest.raises(error, match=f"^{field}: "):
        run(kernel, rows, dtype, out={"status": status})
    assert (status == 9).all()


def test_ragged_lists():
    with pytest.raises((ValueError, Warning), match=r"^target_position: |ragged"):
        volley.intercept(shooter_position=0, target_position=[(1, 2), (1, 2, 3)], speed=1)


@pytest.mark.parametrize(
    ("field", "array", "error"),
    [
        ("time", np.zeros(99), ValueError),
        ("time", np.zeros(100, np.float32), TypeError),
        ("time", np.zeros(100, np.int64), TypeError),
        ("time", [0.0] * 100, TypeError),
        ("time", np.zeros((100, 3)), ValueError),
        ("time", np.frombuffer(bytes(800)), ValueError),
        ("impact", np.zeros((100, 4)), ValueError),
        ("impact", np.zeros(100), ValueError),
    ],
)
def test_a_bad_output(field, array, error):
    with pytest.raises(error, match=f"^{field}: "):
        volley.intercept(**make_rows("intercept"), out={field: array})


def test_outputs_that_share_bytes():
    points = np.zeros((100, 3))
    with pytest.raises(ValueError, match=r"^aim_point: .* impact"):
        volley.intercept(**make_rows("intercept"), out={"impact": points, "aim_point": points})


def test_an_unknown_output_lists_the_known():
    with pytest.raises(ValueError, match=r"^outputs: .*aim_point.*'aim'"):
        volley.intercept(**make_rows("intercept"), outputs=["aim"])


def test_select_target_needs_a_set_of_its_precision():
    targets = volley.TargetSet(target_position=(1, 0))
    with pytest.raises(ValueError, match=r"^dtype: "):
        volley.select_target(targets, shooter_position=0, speed=1, dtype=np.float32)
    with pytest.raises(TypeError, match=r"^targets: "):
        volley.select_target(np.ones((4, 3)), shooter_position=0, speed=1)


def test_a_bad_row_leaves_its_neighbours_alone():
    result = volley.intercept(shooter_position=0, target_position=(4, 0), speed=[2, np.nan, -1, 4])
    assert list(result.status) == [1, 3, 3, 1]
    assert list(result.time) == [2, np.inf, np.inf, 1]
