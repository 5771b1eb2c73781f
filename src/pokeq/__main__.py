"""`python -m pokeq`."""

from pokeq.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
