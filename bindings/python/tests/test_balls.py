"""Spins, and the coefficients of balls."""

import dataclasses
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import volley

SKID = {"velocity": [(7, -10), (0, -10)], "normal": (0, 1), "restitution": 0.8, "friction": 1}


@pytest.mark.parametrize(
    "spin", [-35, (0, 0, -35), (50, 9, -35), [[-35], [-35]], [(1, 2, -35)] * 2]
)
def test_in_2d_only_the_spins_z_counts(spin):
    result = volley.bounce(**SKID, radius=0.1, spin=spin)
    assert_allclose(result.velocity, [(6, 8), (1, 8)])
    assert_allclose(result.spin, [(0, 0, -60), (0, 0, -10)])


def test_a_2d_spin_may_be_overwritten():
    spin = np.full((2, 1), -35.0)
    volley.bounce(**SKID, radius=0.1, spin=spin, out={"spin": spin})
    assert_allclose(spin, [[-60], [-10]])


def test_air_of_follows_the_laws():
    air = volley.air_of(volley.BallModel(2, 0.5, 0.4, 0.2, 3, 6), density=16 / math.pi)
    assert dict(air) == pytest.approx(
        {"air_drag": 0.4, "spin_drag": 0.1, "magnus": 1.5, "magnus_saturation": 3}
    )
    assert volley.air_of("baseball") == volley.air_of(volley.balls.baseball, 1.2)
    assert volley.air_of("baseball").air_drag == pytest.approx(0.005317, rel=1e-3)


@pytest.mark.parametrize(
    ("ball", "density", "field"),
    [
        ("cricket", 1.2, "ball"),
        ("golf", -1, "density"),
        (dataclasses.replace(volley.balls.golf, mass=0), 1.2, "mass"),
        (dataclasses.replace(volley.balls.golf, radius=math.nan), 1.2, "radius"),
    ],
)
def test_a_bad_ball(ball, density, field):
    with pytest.raises(ValueError, match=f"^{field}: "):
        volley.air_of(ball, density)
