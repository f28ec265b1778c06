"""What the kernels return."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.floating[Any]]


class Result(Mapping[str, NDArray[Any]]):
    """Named arrays with one row per input row, as attributes and as a mapping.

    An output that was not asked for is absent. Vectors have shape (N, 2) if every vector of the
    call was 2D, and (N, 3) otherwise.
    """

    status: NDArray[np.uint8]
    """Values of `Status`."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        vars(self).update(arrays)

    def __getitem__(self, name: str) -> NDArray[Any]:
        array: NDArray[Any] = vars(self)[name]
        return array

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Result)
            and self.keys() == other.keys()
            and all(np.array_equal(array, other[name]) for name, array in self.items())
        )

    def __repr__(self) -> str:
        lines = "".join(f"    {name}={array!r},\n" for name, array in self.items())
        return f"{type(self).__name__}(\n{lines})"


class InterceptResult(Result):
    """The outputs of `intercept`."""

    time: Reals
    """Of flight; infinity for a miss."""
    direction: Reals
    """The unit vector to fire along."""
    impact: Reals
    """Where the target is when hit."""
    aim_point: Reals
    """Where to draw the lead reticle."""


class BallisticResult(InterceptResult):
    """The outputs of `ballistic`: those of `intercept`, and the launch velocity."""

    velocity: Reals
    """To give the projectile, inherited part included."""


class SelectTargetResult(InterceptResult):
    """The outputs of `select_target`: the chosen target, and those of `intercept` for it."""

    target: NDArray[np.int32]
    """Its index, or -1."""


class BatBallResult(Result):
    """The outputs of `bat_ball`."""

    time: Reals
    """From 0 to `duration`; infinity for a miss."""
    point: Reals
    """The contact, on the bat's surface."""
    normal: Reals
    """The unit vector from bat to ball."""
    along: Reals
    """Where on the bat: knob 0, tip 1."""
    depth: Reals
    """Of an overlap, else 0."""
    bat_velocity: Reals
    """At the contact."""
    closing_speed: Reals
    """Negative if the ball is already leaving."""


class FlightResult(Result):
    """The outputs of `flight`."""

    position: Reals
    velocity: Reals


class CrossingResult(Result):
    """The outputs of `crossing`."""

    time: Reals
    """Infinity for a miss."""
    position: Reals
    """Of the ball's centre."""
    velocity: Reals


class ApproachResult(Result):
    """The outputs of `approach`."""

    alignment: Reals
    """A cosine; 1 is straight at the observer."""


class RootsResult(Result):
    """The outputs of `roots`. The roots are distinct and ascending, and infinity where unused."""

    count: NDArray[np.int32]
    root_0: Reals
    root_1: Reals
    root_2: Reals
    root_3: Reals
