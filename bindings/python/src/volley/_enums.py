"""Enumerations. Wherever one is taken, so is its member's name as a string."""

from enum import IntEnum


class Status(IntEnum):
    """The values of a `status` array."""

    miss = 0
    """No answer in the time window."""
    hit = 1
    """There is an answer."""
    overlap = 2
    """Already touching at time zero."""
    invalid = 3
    """NaN, infinity or a value out of range in this row."""


class Arc(IntEnum):
    """Which of a lob's two solutions to take."""

    low = 0
    high = 1


class Integrator(IntEnum):
    """How a body under gravity and drag moves: by the exact law, or as an engine steps it."""

    exact = 0
    physx = 1
    """Also Jolt and Unity 3D."""
    godot = 2
    box2d_2 = 3
    """Also Unity 2D."""
    box2d_3 = 4
    """`step` is the sub-step."""
    bullet_physics = 5


class Motion(IntEnum):
    """How a bat moves within a frame."""

    linear = 0
    """Knob and tip each move on a straight line."""
    rigid = 1
    """The bat turns about `pivot` at a constant rate."""


class Sense(IntEnum):
    """Which passes of a plane count, by their direction relative to its normal."""

    any = 0
    against = 1
    along = 2


class Isa(IntEnum):
    """Instruction sets. All give the same bits; only the speed differs."""

    automatic = 0
    portable = 1
    sse2 = 2
    avx2 = 3
    avx512 = 4
    neon = 5
