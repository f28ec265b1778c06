"""The air's coefficients for real balls."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from math import inf, pi

from .balls import PRESETS, BallModel


@dataclass(frozen=True)
class AirCoefficients(Mapping[str, float]):
    """Values for the inputs of these names, in metres and seconds. Pass them as `**air`."""

    air_drag: float
    spin_drag: float
    magnus: float
    magnus_saturation: float

    def __getitem__(self, name: str) -> float:
        value: float = vars(self)[name]
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


def air_of(ball: BallModel | str, density: float = 1.2) -> AirCoefficients:
    """Gives a ball's coefficients in air of `density` kg/m^3.

    `ball` is one of `volley.balls`, its name or a BallModel of your own. Its mass is above 0, and
    nothing is negative.
    """
    if isinstance(ball, str) and ball in PRESETS:
        ball = PRESETS[ball]
    if not isinstance(ball, BallModel):
        raise ValueError(f"ball: must be a BallModel or one of {', '.join(PRESETS)}, not {ball!r}")
    for name, value in {**asdict(ball), "density": density}.items():
        if not 0 <= value < inf:
            raise ValueError(f"{name}: must be finite and 0 or more, not {value!r}")
    if ball.mass == 0:
        raise ValueError("mass: must be above 0")

    per_length = density * pi * ball.radius * ball.radius / (2 * ball.mass)
    return AirCoefficients(
        air_drag=per_length * ball.drag_coefficient,
        spin_drag=per_length * ball.radius * ball.drag_per_spin,
        magnus=per_length * ball.radius * ball.lift_per_spin,
        magnus_saturation=ball.radius * ball.lift_saturation,
    )
