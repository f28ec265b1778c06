"""Batch kernels for when and where it hits, on NumPy arrays.

Every kernel takes its inputs as keywords and returns named arrays with one row per input row.

- A number is a scalar or has shape (N,).
- A vector has shape (N, 2) or (N, 3), or is one vector for all rows. 0 is the zero vector.
- An array of the call's dtype is read in place, whatever its strides.

Every kernel also takes:

- dtype: float64 or float32, the precision of the solve and of its outputs.
- outputs: the names of the outputs to compute; all of them by default.
- out: arrays to write into, by name, such as an earlier result. Only those are computed.
- threads: 0 or 1 is the calling thread, -1 is all.
- isa: an instruction set to force. All give the same bits.

A bad row gets `Status.invalid`. A bad call raises ValueError or TypeError, with a message that
starts with the field's name, and writes nothing.
"""

from . import _core
from ._enums import Arc, Integrator, Isa, Motion, Sense, Status
from ._kernels import approach, ballistic, bat_ball, crossing, flight, intercept, roots
from ._results import (
    ApproachResult,
    BallisticResult,
    BatBallResult,
    CrossingResult,
    FlightResult,
    InterceptResult,
    Result,
    RootsResult,
    SelectTargetResult,
)
from ._targets import TargetSet, select_target

__all__ = [
    "ApproachResult",
    "Arc",
    "BallisticResult",
    "BatBallResult",
    "CrossingResult",
    "FlightResult",
    "Integrator",
    "InterceptResult",
    "Isa",
    "Motion",
    "Result",
    "RootsResult",
    "SelectTargetResult",
    "Sense",
    "Status",
    "TargetSet",
    "approach",
    "available_isas",
    "ballistic",
    "bat_ball",
    "best_isa",
    "crossing",
    "flight",
    "intercept",
    "max_threads",
    "roots",
    "select_target",
]

__version__: str = _core.version()


def available_isas() -> list[Isa]:
    """The instruction sets that this build has and this CPU runs, narrowest first."""
    return [isa for isa in Isa if isa != Isa.automatic and _core.isa_available(isa)]


def best_isa() -> Isa:
    """The widest available instruction set, which calls use by default."""
    return Isa(_core.best_isa())


def max_threads() -> int:
    """How many threads `threads=-1` may use: 1 without OpenMP or in a forked child."""
    return _core.max_threads()
