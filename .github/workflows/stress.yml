name: Stress

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  stress:
    name: Accuracy, fuzzing and limits
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install ".[stress]"
      - run: pytest -m stress

  sanitizers:
    name: Bounds checks, AddressSanitizer and UBSan
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install ".[test]"
      - name: Let Chromium start its sandbox, which Ubuntu 24.04 denies it
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: python tools/run_sanitized.py
