"""Threads, on idle cores and beside a busy one. The table of threads has every kernel."""

from ..ratios import Ratio, Side

ROWS = 65_536
NEAR = "bat_ball/near"

RATIOS = [
    Ratio(Side(NEAR, "{volley}_threads", ROWS), Side(NEAR, rows=ROWS), 1.7),
    *(
        Ratio(
            Side(workload, "{volley}_threads_busy", ROWS),
            Side(workload, "{volley}_busy", ROWS),
            0.5,
        )
        for workload in ("intercept/shots", NEAR)
    ),
]
