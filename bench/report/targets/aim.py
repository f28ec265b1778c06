"""intercept, ballistic in a vacuum, and roots."""

from ..ratios import Ratio, Side, over_peer, structs_over_peer

SHOTS = "intercept/shots"
FORMULA = "the quadratic formula"

RATIOS = [
    Ratio(Side(SHOTS), Side(SHOTS, "vectorised{f64}"), 0.8, widest_only=True),
    structs_over_peer(SHOTS, "textbook", 2.5, 4096, ("Lead a target, from structs", FORMULA)),
    structs_over_peer(SHOTS, "textbook", 1.4, 128),
    structs_over_peer(SHOTS, "textbook", 1, 64),
    structs_over_peer("intercept/flat", "textbook", 1.2, 300),
    Ratio(Side(SHOTS, rows=1), Side(SHOTS, "textbook"), 25, is_cost=True),
    Ratio(Side(SHOTS, rows=4_194_304), Side(SHOTS, "stream{f64}", 4_194_304), 0.75),
    over_peer("ballistic/lobs", "boost", 15, chart=("Lob at a moving target", "Boost.Math")),
    Ratio(Side("ballistic/lobs_drag"), Side("ballistic/lobs"), 0.25),
    over_peer("roots/near", "boost", 8, chart=("Roots of a quartic", "Boost.Math")),
]
