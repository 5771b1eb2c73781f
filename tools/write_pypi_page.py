"""Make the README the project's page on PyPI, where relative links lead nowhere.

    python tools/write_pypi_page.py REPOSITORY_URL COMMIT

The workflow runs this before it builds the sdist. It changes pyproject.toml, so don't commit it.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = "pypi-page.md"
WITHOUT_A_CLONE = {
    "In a clone, with Python 3.11 or later and a C compiler": "With Python 3.11 or later",
    'pip install ".[web]"': 'pip install "pokeq[web]"',
    "pip install .\n": "pip install pokeq\n",
}


def replaced(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        if old not in text:
            sys.exit(f"{old!r} is gone: bring {Path(__file__).name} up to date")
        text = text.replace(old, new)
    return text


def page(repository: str, commit: str) -> str:
    text = replaced((ROOT / "README.md").read_text("utf-8"), WITHOUT_A_CLONE)
    pictures = r'(src="|!\[[^]]*\]\()(?!https:)'
    text = re.sub(pictures, rf"\1{repository}/raw/{commit}/", text)
    return re.sub(r"\]\((?!https:|#)", f"]({repository}/blob/{commit}/", text)


def main(repository: str, commit: str) -> None:
    (ROOT / PAGE).write_text(page(repository, commit), "utf-8")
    settings = f'readme = "{PAGE}"\nurls = {{ Source = "{repository}" }}'
    project = ROOT / "pyproject.toml"
    text = replaced(project.read_text("utf-8"), {'readme = "README.md"': settings})
    project.write_text(text, "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
