"""Draw the benchmark's ratios: python bench/chart.py FIGURES.json PICTURE.png"""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure


def main(figures: str, picture: str) -> None:
    rows = json.loads(Path(figures).read_text(encoding="utf-8"))["rows"][::-1]
    names = [f"{row['row']}  ({next(iter(row['peers']))})" for row in rows]
    figure = Figure(figsize=(8, 6.5), layout="constrained")
    axes = figure.subplots()
    axes.barh(names, [row["ratio"] - 1 for row in rows], left=1, height=0.65, color="#2f74c0")
    targets = [row["target"] for row in rows]
    axes.plot(targets, names, "|", color="#f0a030", markersize=13, markeredgewidth=2.5)
    for place, row in enumerate(rows):
        label = f" {row['ratio']:,.{1 if row['ratio'] < 10 else 0}f}×"
        axes.text(max(row["ratio"], row["target"]), place, label, va="center", fontsize=9)
    axes.set(xscale="log", xlim=(1, 100_000), ylim=(-0.6, len(rows) - 0.4))
    axes.xaxis.set_major_formatter("{x:,.0f}×")
    axes.set_xlabel("The peer's time over pokeq's, on one thread. Marks are the targets.")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
