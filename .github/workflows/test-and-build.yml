name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  suite:
    name: Every test, ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # Debian, because the tests take their browsers from it. --init reaps what they leave orphaned.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init --shm-size=2g
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: with lint, python: "3.11", command: .ci/run }
          - { name: newest Python, python: "3.15", command: scripts/test }
          - { name: oldest dependencies, python: "3.11", command: python scripts/oldest.py tests }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$PWD"
      - run: python scripts/nginx.py && python scripts/other_browsers.py
      - run: ${{ matrix.command }}

  wheels:
    name: Wheels, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-15-intel, macos-latest]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "cibuildwheel~=4.4"
      - name: Build each wheel, install it and test it
        run: cibuildwheel --output-dir dist
        env:
          # A pull request tries only the oldest Python and the newest.
          CIBW_SKIP: ${{ github.event_name == 'pull_request' && 'cp31[234]-*' || '' }}
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl

  source:
    name: From a git URL by uvx, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv
      - name: Build with the oldest tools that are allowed, and solve
        run: |
          url=$(python -c "import pathlib; print(pathlib.Path.cwd().as_uri())")
          grep '^requires =' pyproject.toml | grep -o '[A-Za-z]*>=[0-9.]*' |
            uv pip compile --resolution lowest --no-deps - > "$RUNNER_TEMP/oldest.txt"
          cd "$RUNNER_TEMP"
          uvx --build-constraints oldest.txt --from "git+$url" \
            sokoscope solve ladder --level 1-10 --brief 2>&1 | tee said.txt
          if grep "not compiled" said.txt; then exit 1; fi
