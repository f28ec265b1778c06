"""The command line behind scripts/bench. It runs in the project's root."""

from __future__ import annotations

import argparse
import importlib.util
import sys
from pathlib import Path

from .markdown import replace_marked
from .measure import measure
from .results import Results
from .tables import ALL_PARTS, parts_of, wrong_answers

PROGRAM = Path("build/volley_bench")
SAVED = Path("build/bench.json")
PAGE = Path("docs/performance.md")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Compares Volley with its peers, prints the tables and draws the chart.",
        allow_abbrev=False,
    )
    for flag, meaning in [
        ("--quick", "measure only the comparisons, with fewer repeats"),
        ("--install", "first install Bullet and Boost with apt-get, and matplotlib in build/venv"),
        ("--write-docs", f"also put the tables between the markers in {PAGE}"),
        ("--last", f"measure nothing, and report the last run, which is kept in {SAVED}"),
    ]:
        parser.add_argument(flag, action="store_true", help=meaning)
    arguments = parser.parse_args()
    if arguments.quick and arguments.write_docs:
        parser.error("--write-docs needs a full run, not --quick")
    return arguments


def is_complete(results: Results) -> bool:
    return not results.quick and not results.machine.skipped_peers


def draw_chart(results: Results, publish: bool) -> None:
    if importlib.util.find_spec("matplotlib") is None:
        print("No chart: matplotlib is not installed (--install gets it).", file=sys.stderr)
        return
    from .chart import draw

    path = Path("docs/images/speed.png" if publish else "build/speed.png")
    draw(results, path)
    print(f"Drew {path}", file=sys.stderr)


def write_docs(results: Results) -> None:
    if not is_complete(results):
        raise ValueError(f"{PAGE} takes only a full run with every peer installed")
    page = PAGE.read_text(encoding="utf-8")
    for key, _, render in ALL_PARTS:
        page = replace_marked(page, key, render(results))
    PAGE.write_text(page, encoding="utf-8")
    print(f"Wrote the tables in {PAGE}", file=sys.stderr)


def volley_faults(results: Results) -> list[str]:
    return [
        f"{benchmark}: {wrong_answers(results, benchmark)}"
        for benchmark, measurement in results.measurements.items()
        if "/volley_" in benchmark and measurement.counters.get("wrong")
    ]


def main() -> None:
    arguments = parse_arguments()
    if arguments.last:
        results = Results.load(SAVED)
    else:
        results = measure(PROGRAM, arguments.quick)
        results.save(SAVED)

    for _, heading, render in parts_of(results):
        print(f"\n## {heading}\n\n{render(results)}", flush=True)
    faults = volley_faults(results)
    draw_chart(results, publish=is_complete(results) and not faults)
    if faults:
        raise ValueError("\n  ".join(["Volley gave wrong answers in", *faults]))
    if arguments.write_docs:
        write_docs(results)


if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(f"scripts/bench: {error}")
