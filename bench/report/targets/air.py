"""Flight, crossing and aim in air."""

from ..ratios import Ratio, Side, over_peer

RATIOS = [
    over_peer("flight/fly_balls", "odeint", 25, chart=("Fly a spinning ball", "Boost.Odeint")),
    over_peer("crossing/fly_balls", "stepping", 100, chart=("Land a fly ball", "a 60 Hz loop")),
    over_peer(
        "ballistic/lobs_air", "ballistic_solver", 75, chart=("Aim through air", "ballistic-solver")
    ),
    Ratio(Side("ballistic/lobs_air"), Side("flight/fly_balls"), 1 / 6),
]
