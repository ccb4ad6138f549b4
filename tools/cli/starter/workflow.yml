name: check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      # To build the engine from a git repository, put its address in this variable of your own repository.
      ENGINE: ${{ vars.TILEWRIGHT_REPOSITORY }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        id: engine
        with:
          path: ~/.cargo/bin/tilewright
          key: tilewright-VERSION-${{ vars.TILEWRIGHT_REPOSITORY }}
      - if: steps.engine.outputs.cache-hit != 'true'
        run: cargo install --locked --no-default-features ${ENGINE:+--git "$ENGINE"} tilewright@VERSION
      - run: tilewright check . --format github --deny-warnings
      - run: tilewright test . --format github
