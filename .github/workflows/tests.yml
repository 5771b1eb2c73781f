name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Tests, lint, types and the oldest dependencies
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      # That script has no time left for it. The page's scripts are the same with any library.
      - run: pip install ".[test]" && python tools/check_platform.py oldest --ignore tests/page

  wheels:
    uses: ./.github/workflows/wheels.yml

  extras:
    name: Every extra, with Python ${{ matrix.python }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04-arm, python: "3.12" }
          - { os: macos-15, python: "3.13" }
          - { os: windows-2025, python: "3.14" }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: pip install ".[test]"
      - name: Let Chromium start its sandbox, which Ubuntu 24.04 denies it
        if: runner.os == 'Linux'
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: pytest
