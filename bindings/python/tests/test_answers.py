"""Each kernel gives known answers through its Python names."""

import csv
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import volley
from rows import KERNELS, bits, make_rows, run
from volley import Status
from volley._tables import INPUTS

CASES = Path(__file__).parents[3] / "tests" / "kernels"


def cells(row, name):
    return [row[key] for key in (name, f"{name}_x", f"{name}_y", f"{name}_z") if row.get(key)]


@pytest.mark.parametrize(
    "file", ["intercept", "ballistic", "bat_ball", "bat_ball_rigid", "crossing"]
)
def test_the_case_files(file):
    kernel = file.removesuffix("_rigid")
    with open(CASES / kernel / f"cases{file.removeprefix(kernel)}.csv", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert rows
    for row in rows:
        inputs = {"motion": "rigid"} if kernel != file else {}
        for name, field in INPUTS[kernel].items():
            if given := cells(row, name):
                values = given if field.words else [float(cell) for cell in given]
                inputs[name] = values if field.shape == "vector" else values[0]
        result = dict(getattr(volley, kernel)(**inputs))
        assert Status(result.pop("status")[0]).name == row["expected_status"], row["case"]
        for name, array in result.items():
            if expected := [float(cell) for cell in cells(row, f"expected_{name}")]:
                assert_allclose(array.ravel(), expected, 1e-6, 1e-6, err_msg=row["case"])


def test_one_ball_and_many_times_give_its_path():
    path = volley.flight(position=0, velocity=(10, 10), gravity=(0, -10), time=[0, 1, 2])
    assert_allclose(path.position, [[0, 0], [10, 5], [20, 0]], atol=1e-12)
    assert_allclose(path.velocity, [[10, 10], [10, 0], [10, -10]], atol=1e-12)


@pytest.mark.parametrize("integrator", ["godot", volley.Integrator.godot, 2])
def test_an_integrator_is_a_word_a_member_or_its_number(integrator):
    ball = volley.flight(
        position=0, velocity=0, gravity=(0, -10), time=1, integrator=integrator, step=0.5
    )
    assert_allclose(ball.position, [[0, -7.5]])


def test_roots():
    result = volley.roots(c4=[1, 0], c2=[-5, 1], c0=4, lower=-1.5)
    assert list(result.count) == [3, 0]
    found = [result.root_0[0], result.root_1[0], result.root_2[0], result.root_3[0]]
    assert_allclose(found, [-1, 1, 2, math.inf])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_select_target(dtype):
    positions = np.array([(10, 0), (20, 0), (30, 0)], dtype)
    targets = volley.TargetSet(target_position=positions, target_layers=[1, 2, 2], dtype=dtype)
    positions[:] = 0  # the set has its own copy
    result = volley.select_target(
        targets, shooter_position=0, speed=10, target_mask=[-1, ~1, 2, 4], exclude=[-1, -1, 1, -1]
    )
    assert len(targets) == 3
    assert list(result.target) == [0, 1, 2, -1]
    assert_allclose(result.time, [1, 2, 3, math.inf], rtol=1e-6)
    assert (result.direction.shape, result.direction.dtype) == ((4, 2), dtype)


def test_an_empty_target_set_gives_no_target():
    targets = volley.TargetSet(target_position=np.empty((0, 3)))
    assert list(volley.select_target(targets, shooter_position=0, speed=1).target) == [-1]


@pytest.mark.parametrize(
    "arc",
    [["low", "high"], np.array(["low", "high"], object), list(volley.Arc), [0, 1], [False, True]],
)
def test_arcs_may_differ_by_row(arc):
    result = volley.ballistic(
        shooter_position=0, target_position=(20, 0), speed=20, gravity=(0, -10), arc=arc
    )
    assert_allclose(np.degrees(np.arcsin(result.direction[:, 1])), [15, 75])


@pytest.mark.parametrize("kernel", KERNELS)
def test_every_isa_gives_the_same_bits(kernel):
    rows = make_rows(kernel)
    expected = run(kernel, rows)
    assert Status.hit in expected.status
    assert volley.available_isas()[-1] == volley.best_isa()
    for isa in volley.available_isas():
        assert bits(run(kernel, rows, isa=isa.name)) == bits(expected)


def test_a_result_is_a_mapping_that_can_be_pickled():
    result = run("intercept", make_rows("intercept"))
    assert list(result) == ["status", "time", "direction", "impact", "aim_point"]
    assert result["time"] is result.time
    assert pickle.loads(pickle.dumps(result)) == result
    assert result != run("intercept", {**make_rows("intercept"), "speed": 1})
    assert repr(result).startswith("InterceptResult(\n    status=array(")
