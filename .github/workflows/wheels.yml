name: Wheels

# The tests and the release both call this, so a release holds only wheels that every push tests.
on:
  workflow_call:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: python3 tools/write_pypi_page.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - run: pipx run build --sdist
      - run: pipx run twine check --strict dist/*.tar.gz
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test -f "dist/pokeq-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-source
          path: dist/*.tar.gz

  wheels:
    name: Wheels on ${{ matrix.os }}
    needs: sdist
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist-source
          path: dist
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Build each wheel from the sdist, and test it
        shell: bash
        run: |
          pip install "cibuildwheel~=4.4.0"
          cibuildwheel dist/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse/*.whl
