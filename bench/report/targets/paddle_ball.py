"""paddle_ball."""

from ..ratios import over_peer

RATIOS = [over_peer("paddle_ball/near", "bullet", 50, chart=("Paddle and ball", "Bullet"))]
