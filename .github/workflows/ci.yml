name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Ubuntu's chromium is a snap. Debian 12 has a plain package, and the oldest Python we support.
    container:
      image: debian:12
      options: --init # Reaps the processes that the tests kill.
    steps:
      - name: Install Python and git
        run: |
          apt-get update -qq
          apt-get install -y -qq ca-certificates git python3-venv
          # The checkout has another owner, so git would refuse it and the packaging tests skip.
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the system programs
        run: .ci/install /usr/local/bin
      - name: Lint
        run: |
          actionlint .github/workflows/*.yml
          python3 tools/dev.py lint
      - name: Test
        run: python3 tools/dev.py test
