"""A battle. The times of select_target include building the set, and those of sweep do not."""

from ..ratios import Ratio, Side, over_peer


def picking(workload: str, rows: int = 100_000) -> Side:
    return Side(f"select_target/{workload}", rows=rows)


RATIOS = [
    Ratio(picking("battle"), Side("intercept/shots"), 200, is_cost=True),
    Ratio(picking("battle"), picking("battle", 10_000), 1.5, is_cost=True),
    Ratio(picking("turrets"), picking("battle"), 0.4),
    *(
        Ratio(picking(workload, rows), picking("battle", rows), 0.1)
        for workload in ("leaving", "passing", "clump")
        for rows in (10_000, 100_000)
    ),
    over_peer("sweep/volleys", "grid", 1.5, rows=100_000),
    over_peer("frame/battle", "scalar", None, rows=5_000),
]
