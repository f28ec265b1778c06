"""The ratios that Volley aims for. Each file in `targets` lists some."""

from __future__ import annotations

from dataclasses import dataclass

from .results import REGISTER_BYTES, USUAL_ROWS, Machine, Results, isa_title, name


@dataclass(frozen=True)
class Variant:
    """A precision on an instruction set."""

    implementation: str
    precision: str
    isa: str

    @property
    def lanes(self) -> int:
        number_bytes = 4 if self.precision == "float" else 8
        return REGISTER_BYTES.get(self.isa, number_bytes) // number_bytes

    @property
    def title(self) -> str:
        return f"{self.precision}, {isa_title(self.isa)}"


def variants(machine: Machine) -> list[Variant]:
    """Float on the widest instruction set, and on AVX2 if that is another; then double."""
    widest = machine.isas[-1]
    narrower = [Variant("volley_f32_avx2", "float", "avx2")] if "avx2" in machine.isas[:-1] else []
    return [
        Variant("volley_f32", "float", widest),
        *narrower,
        Variant("volley_f64", "double", widest),
    ]


@dataclass(frozen=True)
class Side:
    """A benchmark. In `implementation`, {volley} is a variant's, and {f64} is "_f64" in double."""

    workload: str
    implementation: str = "{volley}"
    rows: int = USUAL_ROWS

    def benchmark(self, variant: Variant) -> str:
        suffix = "_f64" if variant.precision == "double" else ""
        implementation = self.implementation.format(volley=variant.implementation, f64=suffix)
        return name(self.workload, implementation, self.rows)

    @property
    def is_volley(self) -> bool:
        return self.implementation.startswith("{volley}")

    @property
    def title(self) -> str:
        if not self.is_volley:
            return f"`{self.implementation.format(f64='')}`"
        styles = {"_strided": "structs", "_threads": "threads", "_busy": "a core busy"}
        parts = [f"`{self.workload}`"]
        if self.rows != USUAL_ROWS:
            parts.append("one row" if self.rows == 1 else f"{self.rows:,} rows")
        parts += [style for suffix, style in styles.items() if suffix in self.implementation]
        return ", ".join(parts)


@dataclass(frozen=True)
class Ratio:
    """The speed of `subject` over that of `baseline`, or, for a cost, its time over theirs."""

    subject: Side
    baseline: Side
    target: float | None  # none if it is only reported
    is_cost: bool = False
    by_lanes: bool = False  # the target is for 16 lanes, and in proportion with fewer
    widest_only: bool = False  # the baseline uses this CPU's widest registers
    chart: tuple[str, str] | None = None  # the job and the peer in words, if like for like

    def value(self, results: Results, variant: Variant) -> float | None:
        subject = results.ns(self.subject.benchmark(variant))
        baseline = results.ns(self.baseline.benchmark(variant))
        if subject is None or baseline is None:
            return None
        if self.widest_only and variant.isa != results.machine.isas[-1]:
            return None
        return subject / baseline if self.is_cost else baseline / subject

    def target_for(self, variant: Variant) -> float | None:
        if self.target is None or not self.by_lanes:
            return self.target
        return self.target * variant.lanes / 16

    def is_met_by(self, value: float, variant: Variant) -> bool:
        target = self.target_for(variant)
        return target is None or (value <= target if self.is_cost else value >= target)


def over_peer(
    workload: str,
    peer: str,
    target: float | None,
    rows: int = USUAL_ROWS,
    chart: tuple[str, str] | None = None,
) -> Ratio:
    """Volley on columns, against a scalar peer."""
    subject, baseline = Side(workload, rows=rows), Side(workload, peer, rows)
    return Ratio(subject, baseline, target, by_lanes=rows > 1, chart=chart)


def structs_over_peer(
    workload: str, peer: str, target: float, rows: int, chart: tuple[str, str] | None = None
) -> Ratio:
    """Volley on the same structs as a scalar peer."""
    subject, baseline = Side(workload, "{volley}_strided", rows), Side(workload, peer, rows)
    return Ratio(subject, baseline, target, by_lanes=True, chart=chart)
