"""Each module here has a list, RATIOS."""

from __future__ import annotations

import importlib
import pkgutil

from ..ratios import Ratio


def all_ratios() -> list[Ratio]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [
        ratio for name in names for ratio in importlib.import_module(f"{__name__}.{name}").RATIOS
    ]
