"""The results of one run of the comparison."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path

USUAL_ROWS = 4096
REGISTER_BYTES = {"avx512": 64, "avx2": 32, "sse2": 16, "neon": 16}
ISA_TITLES = {"avx512": "AVX-512", "avx2": "AVX2", "sse2": "SSE2", "neon": "NEON"}


def isa_title(isa: str) -> str:
    return ISA_TITLES.get(isa, isa)


def name(workload: str, implementation: str, rows: int = USUAL_ROWS) -> str:
    """A benchmark's name; `workload` includes the kernel, as in "bat_ball/near"."""
    return f"{workload}/{implementation}/{rows}"


@dataclass(frozen=True)
class Measurement:
    ns_per_row: float
    counters: dict[str, int]  # of checked and wrong answers


@dataclass(frozen=True)
class Machine:
    cpu: str
    system: str
    compiler: str
    isas: list[str]  # narrowest first
    threads: int
    skipped_peers: list[str]
    workloads: list[str]
    usual_workloads: list[str]  # one for each kernel
    worst_rows: list[str]  # whole names of benchmarks


@dataclass(frozen=True)
class Results:
    machine: Machine
    quick: bool
    repeats: int
    measurements: dict[str, Measurement]

    def ns(self, benchmark: str) -> float | None:
        measurement = self.measurements.get(benchmark)
        return measurement.ns_per_row if measurement else None

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @staticmethod
    def load(path: Path) -> Results:
        saved = json.loads(path.read_text(encoding="utf-8"))
        measurements = {key: Measurement(**value) for key, value in saved["measurements"].items()}
        return Results(Machine(**saved["machine"]), saved["quick"], saved["repeats"], measurements)
