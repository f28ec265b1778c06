"""Checks of the arguments that have one value per call."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from ._enums import Isa

_ISA_WORDS = tuple(Isa.__members__)
_MOST_THREADS = 2**31 - 1


def read_choice(name: str, words: Sequence[str], value: object) -> int:
    """The number of an enumeration's value, given as a member, a word or that number."""
    word = getattr(value, "name", value)  # by name, so that another enumeration's member fails
    if isinstance(word, str):
        if word in words:
            return words.index(word)
    elif isinstance(value, Integral) and 0 <= int(value) < len(words):
        return int(value)
    raise ValueError(f"{name}: must be one of {', '.join(words)}, not {value!r}")


def read_number(name: str, value: object, default: float) -> float:
    if not isinstance(value, float | Real):
        raise TypeError(f"{name}: must be one number for the whole call, not {value!r}")
    if value == 0 and default != 0:  # which the library would take for the default
        raise ValueError(f"{name}: must not be 0")
    return float(value)


def read_dtype(dtype: Any) -> np.dtype[Any]:
    try:
        real: np.dtype[Any] = np.dtype(dtype)
    except (TypeError, ValueError):
        raise TypeError(f"dtype: must be float32 or float64, not {dtype!r}") from None
    if real.char not in "fd" or not real.isnative:
        raise ValueError(f"dtype: must be float32 or float64, not {real}")
    return real


def read_threads(threads: object) -> int:
    if not isinstance(threads, int | Integral):
        raise TypeError(f"threads: must be an integer, not {threads!r}")
    if int(threads) < -1:
        raise ValueError(f"threads: must be -1 (all) or more, not {threads}")
    return min(int(threads), _MOST_THREADS)


def read_isa(isa: object) -> int:
    return read_choice("isa", _ISA_WORDS, isa)
