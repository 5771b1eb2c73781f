"""Pickles of results name `load_result` by this path, so it stays for good."""

from pokeq.results.result import load_result

__all__ = ["load_result"]
