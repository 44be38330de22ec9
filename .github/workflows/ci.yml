# Runs all that must pass before a change lands, for each pull request and each push to main.
name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          # The examples of the last release are read from the history.
          fetch-depth: 0
          persist-credentials: false
      # The script would install these itself, but only as root.
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y valgrind mono-mcs mono-runtime
      - run: CHROMIUM=$(command -v google-chrome) .ci/run
