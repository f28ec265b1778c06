"""bounce."""

from ..ratios import over_peer

RATIOS = [over_peer("bounce/contacts", "textbook", 3)]
