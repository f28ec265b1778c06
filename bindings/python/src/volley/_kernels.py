"""The kernels that need nothing but their rows. Each hands its arguments over by name."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._call import solve
from ._enums import Arc, Integrator, Isa, Motion, Sense
from ._results import (
    ApproachResult,
    BallisticResult,
    BatBallResult,
    CrossingResult,
    FlightResult,
    InterceptResult,
    RootsResult,
)


def intercept(
    *,
    shooter_position: ArrayLike,
    shooter_velocity: ArrayLike = 0.0,
    target_position: ArrayLike,
    target_velocity: ArrayLike = 0.0,
    speed: ArrayLike,
    inherit: ArrayLike = 1.0,
    delay: ArrayLike = 0.0,
    barrel: ArrayLike = 0.0,
    max_time: ArrayLike = inf,
    target_index: ArrayLike | None = None,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> InterceptResult:
    """Aims straight shots at moving targets.

    Args:
        shooter_position, shooter_velocity, target_position, target_velocity: Vectors, now.
        speed: Of the shot. Infinity is a beam.
        inherit: The share of the shooter's velocity that the shot takes.
        delay: Before the shot leaves.
        barrel: How far ahead of the shooter the shot starts.
        max_time: The longest flight that counts.
        target_index: Each row's target, or -1 for none. The target inputs then have their own
            length.

    Returns:
        `status`, `time`, `direction`, `impact` and `aim_point`.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return InterceptResult(solve("intercept", locals()))


def ballistic(
    *,
    shooter_position: ArrayLike,
    shooter_velocity: ArrayLike = 0.0,
    target_position: ArrayLike,
    target_velocity: ArrayLike = 0.0,
    speed: ArrayLike,
    inherit: ArrayLike = 1.0,
    delay: ArrayLike = 0.0,
    barrel: ArrayLike = 0.0,
    max_time: ArrayLike = inf,
    target_index: ArrayLike | None = None,
    gravity: ArrayLike,
    drag: ArrayLike = 0.0,
    integrator: Integrator | str = Integrator.exact,
    step: float | None = None,
    target_acceleration: ArrayLike = 0.0,
    thrust: ArrayLike = 0.0,
    arc: ArrayLike = Arc.low,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> BallisticResult:
    """Aims lobbed or powered shots at moving targets.

    The arguments up to `target_index` are those of `intercept`.

    Args:
        gravity, drag, integrator, step: As in `flight`.
        target_acceleration: A vector.
        thrust: The shot's acceleration along `direction`.
        arc: `Arc.low` or `Arc.high` (or "low", "high"), for all rows or for each.

    Returns:
        `status`, `time`, `direction`, `velocity`, `impact` and `aim_point`. A miss still has a
        `direction`: the longest throw towards the target.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return BallisticResult(solve("ballistic", locals()))


def bat_ball(
    *,
    knob_from: ArrayLike,
    knob_to: ArrayLike,
    tip_from: ArrayLike,
    tip_to: ArrayLike,
    ball_from: ArrayLike,
    ball_to: ArrayLike,
    ball_radius: ArrayLike,
    bat_radius: ArrayLike,
    knob_radius: ArrayLike | None = None,
    duration: ArrayLike,
    motion: Motion | str = Motion.linear,
    pivot: float = 0.0,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> BatBallResult:
    """Finds the first contact of a ball and a swung bat within one frame.

    Args:
        knob_from, knob_to, tip_from, tip_to: The bat's ends at the frame's start and end.
        ball_from, ball_to: The ball's centre at the frame's start and end.
        ball_radius: Of the ball.
        bat_radius: At the tip.
        knob_radius: At the knob; `bat_radius` by default.
        duration: Of the frame, above 0.
        motion: `linear` moves each end on a straight line; `rigid` turns the bat about `pivot`.
        pivot: The point of a rigid bat that moves straight, from -1 to 2: knob 0, tip 1.

    Returns:
        `status`, `time`, `point`, `normal`, `along`, `depth`, `bat_velocity` and `closing_speed`.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return BatBallResult(solve("bat_ball", locals()))


def flight(
    *,
    position: ArrayLike,
    velocity: ArrayLike,
    gravity: ArrayLike,
    drag: ArrayLike = 0.0,
    integrator: Integrator | str = Integrator.exact,
    step: float | None = None,
    time: ArrayLike,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> FlightResult:
    """Finds where balls are at a given time. One ball and many times give its path.

    Args:
        position, velocity: Vectors, at time zero.
        gravity: A vector. For a steady wind, add `drag` times the wind.
        drag: Linear, per second.
        integrator: The exact law, or the engine whose stepping to reproduce.
        step: The engine's fixed time step, which every integrator but `exact` needs.
        time: Negative rewinds.

    Returns:
        `status`, `position` and `velocity`.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return FlightResult(solve("flight", locals()))


def crossing(
    *,
    position: ArrayLike,
    velocity: ArrayLike,
    gravity: ArrayLike,
    drag: ArrayLike = 0.0,
    integrator: Integrator | str = Integrator.exact,
    step: float | None = None,
    plane_point: ArrayLike,
    plane_normal: ArrayLike,
    radius: ArrayLike = 0.0,
    max_time: ArrayLike = inf,
    sense: Sense | str = Sense.any,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> CrossingResult:
    """Finds when and where balls first pass a plane: a floor, a net, a plate.

    Args:
        position, velocity, gravity, drag, integrator, step: As in `flight`.
        plane_point: Any point of the plane.
        plane_normal: Of any length but zero.
        radius: Moves the plane this far towards the side that the ball starts on.
        max_time: The latest crossing that counts.
        sense: Counts `any` pass, or only one `against` or `along` the normal.

    Returns:
        `status`, `time`, `position` and `velocity`.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return CrossingResult(solve("crossing", locals()))


def approach(
    *,
    position: ArrayLike,
    velocity: ArrayLike,
    observer: ArrayLike,
    up: ArrayLike,
    min_alignment: ArrayLike,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> ApproachResult:
    """Tells whether balls are coming at an observer, seen from above.

    Args:
        position, velocity: Of the ball.
        observer: A position.
        up: A vector of any length but zero.
        min_alignment: The cosine above which a row is a hit.

    Returns:
        `alignment` and `status`.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return ApproachResult(solve("approach", locals()))


def roots(
    *,
    c4: ArrayLike = 0.0,
    c3: ArrayLike = 0.0,
    c2: ArrayLike = 0.0,
    c1: ArrayLike = 0.0,
    c0: ArrayLike = 0.0,
    lower: ArrayLike = -inf,
    upper: ArrayLike = inf,
    dtype: DTypeLike = np.float64,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> RootsResult:
    """Finds the real roots of c4 x^4 + c3 x^3 + c2 x^2 + c1 x + c0.

    Args:
        c4, c3, c2, c1, c0: Leading zeros are fine; a row of all zeros is invalid.
        lower, upper: The closed interval to search.

    Returns:
        `status`, `count` and `root_0` to `root_3`.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    return RootsResult(solve("roots", locals()))
