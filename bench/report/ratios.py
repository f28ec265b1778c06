"""The ratios that Volley aims for."""

from __future__ import annotations

from dataclasses import dataclass

from .results import REGISTER_BYTES, Machine, Results, isa_title, name

# Kernel and workload, peer, and the least speed-up with 16 lanes.
PEER_TARGETS = [
    ("intercept/shots", "textbook", 8),
    ("bat_ball/near", "bullet", 200),
    ("bat_ball/near", "advancement", 15),
    ("bat_ball/far", "advancement", 12),
    ("bat_ball_rigid/near", "bullet", 60),
    ("ballistic/lobs", "boost", 15),
    ("roots/near", "boost", 8),
]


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
class Ratio:
    """The speed of `subject` over that of `baseline`, or, for a cost, its time over theirs."""

    what: str
    subject: str
    against: str
    baseline: str
    target: float
    is_cost: bool = False

    def value(self, results: Results) -> float | None:
        subject, baseline = results.ns(self.subject), results.ns(self.baseline)
        if subject is None or baseline is None:
            return None
        return subject / baseline if self.is_cost else baseline / subject

    def is_met_by(self, value: float) -> bool:
        return value <= self.target if self.is_cost else value >= self.target


def peer_ratios(variant: Variant) -> list[Ratio]:
    return [
        Ratio(
            f"`{workload}`",
            name(workload, variant.implementation),
            f"`{peer}`",
            name(workload, peer),
            target * variant.lanes / 16,
        )
        for workload, peer, target in PEER_TARGETS
    ]


def other_ratios(variant: Variant, machine: Machine) -> list[Ratio]:
    """Of these, only the speed-up of whole batches over a scalar loop depends on the lanes."""
    volley = variant.implementation
    shots, near, battle = "intercept/shots", "bat_ball/near", "select_target/battle"
    stream = "stream" if variant.precision == "float" else "stream_f64"
    threads = Ratio(
        f"`{near}`, 65,536 rows, {machine.threads} threads",
        name(near, f"{volley}_threads", 65_536),
        "one thread",
        name(near, volley, 65_536),
        1.7,
    )
    return [
        Ratio(
            f"`{shots}`, 4,194,304 rows",
            name(shots, volley, 4_194_304),
            "`stream`",
            name(shots, stream, 4_194_304),
            0.75,
        ),
        *([threads] if machine.threads > 1 else []),
        Ratio(
            f"`{shots}`, array of structs",
            name(shots, f"{volley}_strided"),
            "`textbook`",
            name(shots, "textbook"),
            3 * variant.lanes / 16,
        ),
        Ratio(f"`{near}`, one row", name(near, volley, 1), "`bullet`", name(near, "bullet", 1), 5),
        Ratio("`bat_ball/hard`", name("bat_ball/hard", volley), "`near`", name(near, volley), 0.05),
        Ratio(
            "`ballistic/lobs_drag`",
            name("ballistic/lobs_drag", volley),
            "`lobs`",
            name("ballistic/lobs", volley),
            0.25,
        ),
        *(
            Ratio(
                f"`{battle}`, cost at 100,000",
                name(battle, volley, 100_000),
                against,
                baseline,
                target,
                is_cost=True,
            )
            for against, baseline, target in [
                ("an `intercept` row", name(shots, volley), 200),
                ("cost at 10,000", name(battle, volley, 10_000), 1.5),
            ]
        ),
    ]


def all_ratios(variant: Variant, machine: Machine) -> list[Ratio]:
    return peer_ratios(variant) + other_ratios(variant, machine)
