"""bat_ball. Bullet has only rigid motion, so it is charted only against that."""

from ..ratios import Ratio, Side, over_peer, structs_over_peer

NEAR = "bat_ball/near"
ADVANCEMENT = "conservative advancement"

RATIOS = [
    over_peer(NEAR, "advancement", 15, chart=("Bat and ball, passing close", ADVANCEMENT)),
    over_peer("bat_ball/far", "advancement", 12, chart=("Bat and ball, mostly apart", ADVANCEMENT)),
    over_peer("bat_ball_rigid/near", "bullet", 60, chart=("Bat and ball, rigid swing", "Bullet")),
    over_peer(NEAR, "bullet", 200),
    structs_over_peer(NEAR, "advancement", 4, 16),
    over_peer(NEAR, "advancement", 0.5, rows=1),
    over_peer(NEAR, "bullet", 5, rows=1),
    Ratio(Side("bat_ball/hard"), Side(NEAR), 0.05),
]
