"""Draw the ratios against the peers: python bench/chart.py FIGURES.json PICTURE.png"""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure


def main(figures: str, picture: str) -> None:
    rows = json.loads(Path(figures).read_text(encoding="utf-8"))["rows"][::-1]
    rows = [row for row in rows if next(iter(row["rivals"])) != "baseline"]
    names = [f"{row['row']}  ({next(iter(row['rivals']))})" for row in rows]
    figure = Figure(figsize=(8, 7.5), layout="constrained")
    axes = figure.subplots()
    axes.barh(names, [row["ratio"] - 1 for row in rows], left=1, height=0.65, color="#2f74c0")
    for place, row in enumerate(rows):
        label = f" {row['ratio']:,.{1 if row['ratio'] < 10 else 0}f}×"
        axes.text(row["ratio"], place, label, va="center", fontsize=9)
    axes.set(
        xscale="log", xlim=(1, 20 * max(row["ratio"] for row in rows)), ylim=(-0.6, len(rows) - 0.4)
    )
    axes.xaxis.set_major_formatter("{x:,.0f}×")
    axes.set_xlabel("The peer's time over pokeq's, on one thread")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
