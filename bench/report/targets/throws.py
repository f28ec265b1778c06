"""launch and reach."""

from ..ratios import Ratio, Side, over_peer

RATIOS = [
    Ratio(Side("launch/passes"), Side("intercept/shots"), 0.5),
    over_peer("reach/fielders", "stepping", 40, chart=("Field a fly ball", "a 60 Hz loop")),
]
