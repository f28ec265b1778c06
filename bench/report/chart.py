"""The README's chart: Volley's speed-up over peers that solve the same problem."""

from __future__ import annotations

from pathlib import Path

from matplotlib.figure import Figure

from .markdown import figure, times
from .ratios import Ratio, Variant, variants
from .results import Results, isa_title
from .targets import all_ratios

COLOURS = ["#1f5fa8", "#8fb8e0"]


def label(results: Results, ratio: Ratio, variant: Variant) -> str:
    job, peer = ratio.chart or ("", "")
    return f"{job}\nvs. {peer}, {figure(results.ns(ratio.baseline.benchmark(variant)))} ns"


def draw(results: Results, path: Path) -> None:
    series = [variant for variant in variants(results.machine) if variant.precision == "float"]
    charted = [ratio for ratio in all_ratios() if ratio.chart]
    measured = [
        [(ratio, value) for ratio in charted if (value := ratio.value(results, variant))]
        for variant in series
    ]
    values = [value for ratios in measured for _, value in ratios]
    rows = len(measured[0])
    height = 0.76 / len(series)

    chart = Figure(figsize=(9, 1.3 + 0.5 * rows), dpi=130, layout="constrained")
    axes = chart.subplots()
    for index, (variant, ratios) in enumerate(zip(series, measured, strict=True)):
        # Bars start at equal speed, the only zero that a logarithmic axis has.
        bars = axes.barh(
            [row + (index - (len(series) - 1) / 2) * height for row in range(rows)],
            [value - 1 for _, value in ratios],
            height,
            left=1,
            color=COLOURS[index],
            label=isa_title(variant.isa),
        )
        notes = [
            f"{times(value)} ({figure(results.ns(r.subject.benchmark(variant)))} ns)"
            for r, value in ratios
        ]
        axes.bar_label(bars, notes, padding=4, fontsize=9)

    axes.set_xscale("log")
    ticks = [1, 3, 10, 30, 100, 300, 1000, 3000]
    axes.set_xticks(ticks, [f"{tick:,}\N{MULTIPLICATION SIGN}" for tick in ticks])
    axes.set_xlim(1 if min(values) > 1 else min(values) / 3, max(values) * 3.6)
    axes.set_yticks(range(rows), [label(results, ratio, series[0]) for ratio, _ in measured[0]])
    axes.invert_yaxis()
    axes.minorticks_off()
    axes.tick_params(length=0, labelsize=9.5)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    axes.set_axisbelow(True)
    axes.grid(axis="x", color="#e8e8e8")
    axes.set_xlabel(
        f"Float, one thread, batches of thousands of rows; {results.machine.cpu}", fontsize=9
    )
    axes.set_title("Volley's speed-up, and its time per row", loc="left", fontweight="bold")
    axes.legend(loc="lower right", frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    chart.savefig(path, facecolor="white", metadata={"Software": None})
