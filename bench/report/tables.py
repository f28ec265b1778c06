"""The tables of docs/performance.md."""

from __future__ import annotations

from collections.abc import Callable

from .markdown import MISSING, figure, table, times
from .ratios import Ratio, all_ratios, variants
from .results import USUAL_ROWS, Machine, Results, isa_title, name

BATTLE = "select_target/battle"
SIZES = [1, 16, 256, USUAL_ROWS, 65_536, 1_048_576, 4_194_304]
FRAME_NS = 1e9 / 30


def threaded_sizes(workload: str) -> list[int]:
    """A middling batch and a large one."""
    return [100_000, 1_000_000] if workload == BATTLE else [65_536, 1_048_576]


def isa_columns(machine: Machine) -> list[tuple[str, str]]:
    """A heading and an implementation for each precision and instruction set, widest first."""
    return [
        (f"{precision} {isa_title(isa)}", prefix if isa == machine.isas[-1] else f"{prefix}_{isa}")
        for precision, prefix in [("float", "volley_f32"), ("double", "volley_f64")]
        for isa in reversed(machine.isas)
    ]


def benchmarks_in_tables(workload: str, machine: Machine) -> list[str]:
    """What the tables besides the ratios show. Not every workload has them all."""
    implementations = [implementation for _, implementation in isa_columns(machine)]
    implementations += [f"{variant.implementation}_strided" for variant in variants(machine)]
    return [
        *(name(workload, implementation) for implementation in [*implementations, "scalar_ref"]),
        *(name(workload, "volley_f32", rows) for rows in SIZES + threaded_sizes(workload)),
        *(name(workload, "volley_f32_threads", rows) for rows in threaded_sizes(workload)),
    ]


def workloads_with(results: Results, implementation: str) -> list[str]:
    parts = (benchmark.rsplit("/", 2) for benchmark in results.measurements)
    return list(dict.fromkeys(workload for workload, found, _ in parts if found == implementation))


def usual_workloads(results: Results) -> list[str]:
    return workloads_with(results, "volley_f32_strided")


def quotient(top: float | None, bottom: float | None) -> float | None:
    return None if top is None or bottom is None else top / bottom


def hardware(results: Results) -> str:
    machine = results.machine
    command = "scripts/bench --quick" if results.quick else "scripts/bench"
    text = (
        f"Measured by `{command}` on {machine.cpu} ({isa_title(machine.isas[-1])}, "
        f"{machine.threads} threads), {machine.system}, built with {machine.compiler}. "
        f"Each figure is the median of {results.repeats} interleaved repeats."
    )
    if machine.skipped_peers:
        text += f" Not installed, so skipped: {', '.join(machine.skipped_peers)}."
    return text


def wrong_answers(results: Results, benchmark: str) -> str:
    measurement = results.measurements.get(benchmark)
    if measurement is None or "wrong" not in measurement.counters:
        return MISSING
    return f"{measurement.counters['wrong']:,} / {measurement.counters['checked']:,}"


def ratio_row(results: Results, ratio: Ratio) -> list[str]:
    value = ratio.value(results)
    verdict = "skipped" if value is None else "met" if ratio.is_met_by(value) else "SHORT"
    return [
        ratio.what,
        ratio.against,
        figure(results.ns(ratio.subject)),
        figure(results.ns(ratio.baseline)),
        times(value),
        f"{'<=' if ratio.is_cost else '>='} {ratio.target:g}",
        verdict,
        wrong_answers(results, ratio.subject),
        wrong_answers(results, ratio.baseline),
    ]


def notes_on_bullet(results: Results) -> list[str]:
    bullet = results.measurements.get(name("bat_ball_rigid/near", "bullet"))
    if bullet is None:
        return []
    counts = bullet.counters
    return [
        "Bullet has only rigid motion, which explains its wrong answers on the linear `bat_ball`. "
        f"On `bat_ball_rigid/near`, Volley and Bullet disagree in {counts['disagree']:,} of "
        f"{counts['checked']:,} rows. The reference agrees with Volley in "
        f"{counts['settled_for_volley']:,} of those and with Bullet in "
        f"{counts['settled_for_bullet']:,}. Bullet's count of wrong answers leaves out "
        "those within its slack."
    ]


def ratios(results: Results) -> str:
    header = ["Volley on", "against", "ns", "its ns", "ratio", "target", "", "wrong", "its wrong"]
    parts = []
    for variant in variants(results.machine):
        rows = [ratio_row(results, ratio) for ratio in all_ratios(variant, results.machine)]
        parts += [f"**{variant.title}, {variant.lanes} lanes**", table(header, rows, 2)]
    return "\n\n".join(parts + notes_on_bullet(results))


def times_table(results: Results, workloads: list[str], columns: list[tuple[str, str, int]]) -> str:
    """Each column is a heading, an implementation and a number of rows."""
    rows = [
        [f"`{workload}`", *(figure(results.ns(name(workload, how, n))) for _, how, n in columns)]
        for workload in workloads
    ]
    return table(["ns per row", *(heading for heading, _, _ in columns)], rows)


def kernels(results: Results) -> str:
    columns = [*isa_columns(results.machine), ("float `scalar_ref`", "scalar_ref")]
    return times_table(
        results,
        workloads_with(results, "volley_f32"),
        [(heading, implementation, USUAL_ROWS) for heading, implementation in columns],
    )


def strided(results: Results) -> str:
    columns = [
        (f"{variant.title}: {layout}", variant.implementation + suffix, USUAL_ROWS)
        for variant in variants(results.machine)
        for layout, suffix in [("arrays", ""), ("structs", "_strided")]
    ]
    return times_table(results, usual_workloads(results), columns)


def growth(results: Results) -> str:
    columns = [(f"{rows:,}", "volley_f32", rows) for rows in SIZES]
    return times_table(results, usual_workloads(results), columns)


def threads(results: Results) -> str:
    rows = []
    for workload in usual_workloads(results):
        for size in threaded_sizes(workload):
            one = results.ns(name(workload, "volley_f32", size))
            many = results.ns(name(workload, "volley_f32_threads", size))
            milliseconds = [figure(quotient(ns, 1e6 / size)) for ns in (one, many)]
            rows.append([f"`{workload}`", f"{size:,}", *milliseconds, times(quotient(one, many))])
    many_threads = f"ms on {results.machine.threads} threads"
    return table(["float", "rows", "ms on one thread", many_threads, "speed-up"], rows)


def frame(results: Results) -> str:
    rows = []
    for workload in usual_workloads(results):
        # A frame holds about a million rows of most kernels, and about 100,000 shooters.
        size = 100_000 if workload == BATTLE else 1_048_576
        costs = [
            results.ns(name(workload, how, size)) for how in ("volley_f32", "volley_f32_threads")
        ]
        # The reference tries every pair of a battle, so it has no cost per row.
        costs.append(None if workload == BATTLE else results.ns(name(workload, "scalar_ref")))
        rows.append([f"`{workload}`", *(figure(quotient(FRAME_NS, ns), 2) for ns in costs)])
    many_threads = f"{results.machine.threads} threads"
    return table(["float rows in 33.3 ms", "one thread", many_threads, "`scalar_ref`"], rows)


# Each part's marker in the page, its heading in the terminal, and its text.
Part = tuple[str, str, Callable[[Results], str]]
QUICK_PARTS: list[Part] = [("hardware", "Hardware", hardware), ("ratios", "Ratios", ratios)]
ALL_PARTS: list[Part] = [
    *QUICK_PARTS,
    ("kernels", "By kernel, instruction set and precision, at 4,096 rows", kernels),
    ("strided", "Arrays of structs, at 4,096 rows", strided),
    ("growth", "By rows in a call, in float", growth),
    ("threads", "Threads", threads),
    ("frame", "Rows per 30 Hz frame", frame),
]
