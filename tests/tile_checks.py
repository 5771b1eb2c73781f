"""The tile sampler's figures against exact ones."""

import numpy as np

import pokeq

SIGMAS = 5
FIGURES = ("equity", "margin"), ("win", "win_margin"), ("tie", "tie_margin")


def tiles_near_exact(text, force):
    """A sample, checked to be near every seat's exact equity, win and tie."""
    exact = pokeq.equity(text, method="exact")
    force("tiles")
    sample = pokeq.equity(text, samples=3_000_000, seed=1)
    for figure, margin in FIGURES:
        errors = np.subtract(getattr(sample, figure), getattr(exact, figure))
        assert (abs(errors) <= SIGMAS / 2 * np.array(getattr(sample, margin))).all(), figure
    return sample
