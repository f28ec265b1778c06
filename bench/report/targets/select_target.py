"""select_target. Its times include building the set."""

from ..ratios import Ratio, Side

BATTLE = Side("select_target/battle", rows=100_000)

RATIOS = [
    Ratio(BATTLE, Side("intercept/shots"), 200, is_cost=True),
    Ratio(BATTLE, Side("select_target/battle", rows=10_000), 1.5, is_cost=True),
]
