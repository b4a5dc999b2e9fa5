name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium package only installs a snap.
    container: node:24-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The tests fetch the ntfy server with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
