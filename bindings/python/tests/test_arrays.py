"""Shapes, strides, dtypes and outputs."""

import tracemalloc

import numpy as np
import pytest

import volley
from rows import KERNELS, bits, make_rows, run
from volley import Status

DTYPES = [np.float32, np.float64]


def packed_records(array):
    """Unaligned, with a stride that is no multiple of the element's size."""
    records = np.zeros(len(array), [("tag", "u1"), ("value", array.dtype, array.shape[1:])])
    records["value"] = array
    return records["value"]


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


IN_PLACE_LAYOUTS = {
    "fortran": np.asfortranarray,
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "every_other": lambda array: np.repeat(array, 2, axis=0)[::2],
    "packed_records": packed_records,
    "read_only": read_only,
}
LAYOUTS = {
    **IN_PLACE_LAYOUTS,
    "other_byte_order": lambda array: array.astype(array.dtype.newbyteorder()),
    "lists": np.ndarray.tolist,
}


def laid_out(rows, layout):
    return {
        name: LAYOUTS[layout](value) if isinstance(value, np.ndarray) else value
        for name, value in rows.items()
    }


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("kernel", KERNELS)
def test_any_layout_gives_the_same_bits(kernel, dtype):
    rows = make_rows(kernel, dtype=dtype)
    expected = bits(run(kernel, rows, dtype))
    for layout in LAYOUTS:
        assert bits(run(kernel, laid_out(rows, layout), dtype)) == expected, layout


@pytest.mark.parametrize("layout", IN_PLACE_LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_arrays_of_the_calls_dtype_are_not_copied(dtype, layout):
    count = 50_000
    rows = laid_out(make_rows("intercept", count, dtype), layout)
    out = run("intercept", rows, dtype)
    tracemalloc.start()
    run("intercept", rows, dtype, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < count


def test_the_dtype_is_float64_whatever_the_inputs():
    rows = make_rows("intercept", dtype=np.float32)
    assert volley.intercept(**rows).time.dtype == np.float64
    assert volley.intercept(**rows, dtype="float32").time.dtype == np.float32


@pytest.mark.parametrize("dtype", DTYPES)
def test_one_value_for_all_rows_equals_a_column_of_it(dtype):
    rows = make_rows("intercept", 10)
    full = {"speed": np.full(10, 70.1), "shooter_velocity": np.tile((1.1, 2, 3), (10, 1))}
    expected = bits(run("intercept", rows | full, dtype))
    for speed, velocity in [
        (70.1, (1.1, 2, 3)),
        (np.float64(70.1), np.array([1.1, 2, 3])),
        ([70.1], [[1.1, 2, 3]]),
        (np.broadcast_to(70.1, 10), np.broadcast_to((1.1, 2, 3), (10, 3))),
    ]:
        single = {"speed": speed, "shooter_velocity": velocity}
        assert bits(run("intercept", rows | single, dtype)) == expected


def test_a_flat_array_is_one_vector_even_when_there_are_three_rows():
    result = volley.intercept(shooter_position=0, target_position=[0, 3, 4], speed=[1, 5, 10])
    np.testing.assert_allclose(result.time, [5, 1, 0.5])


@pytest.mark.parametrize(
    ("shooter", "target", "shape"),
    [
        ((0, 0), (3, 4), (1, 2)),
        ((0, 0), np.ones((5, 2)), (5, 2)),
        ((0, 0, 1), np.ones((5, 2)), (5, 3)),
        (0, np.ones((0, 3)), (0, 3)),
        (0, 0, (1, 3)),
    ],
)
def test_the_shape_of_outputs_follows_the_inputs(shooter, target, shape):
    result = volley.intercept(shooter_position=shooter, target_position=target, speed=1)
    assert result.direction.shape == shape
    assert result.direction.flags.c_contiguous
    assert result.status.shape == result.time.shape == shape[:1]


def test_wide_indices_and_arcs_do_not_wrap_round():
    shot = {"shooter_position": 0, "target_position": [(1, 0), (2, 0)], "speed": 10}
    result = volley.intercept(**shot, target_index=[1, -1, 2**32, 2**32 - 1, -(2**32)])
    assert list(result.status) == [Status.hit, Status.miss] + 3 * [Status.invalid]
    result = volley.ballistic(**shot, gravity=(0, -10), arc=[256, -255])
    assert list(result.status) == 2 * [Status.invalid]


def test_only_the_outputs_asked_for_are_returned():
    rows = make_rows("intercept")
    full = bits(volley.intercept(**rows))
    some = volley.intercept(**rows, outputs=("impact", "status"))
    assert bits(some) == {name: full[name] for name in ("status", "impact")}
    assert not hasattr(some, "time")
    assert list(volley.intercept(**rows, outputs="time")) == ["time"]


def test_out_writes_into_the_fields_of_records():
    rows = make_rows("intercept")
    shots = np.zeros(100, [("status", "u1"), ("direction", "f8", 3), ("other", "u1")])
    result = volley.intercept(**rows, out={name: shots[name] for name in ("status", "direction")})
    assert bits(result) == bits(volley.intercept(**rows, outputs=result.keys()))
    assert np.shares_memory(result.direction, shots)
    assert not shots["other"].any()


def test_flight_works_in_place():
    rows = make_rows("flight")
    expected = bits(volley.flight(**rows, outputs=("position", "velocity")))
    assert bits(volley.flight(**rows, out={name: rows[name] for name in expected})) == expected
