name: Tilewright check
description: Reports every problem in some Tilewright packs, at its line.

inputs:
  packs:
    description: The packs to check, separated by spaces.
    default: .
  test:
    description: Whether to run the packs' Lua tests too.
    default: "false"

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        echo "hash=$(find Cargo.* engine mods tools/cli -type f -print0 | sort -z | xargs -0 cat | cksum | tr ' ' -)" >> "$GITHUB_OUTPUT"
    - id: engine
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/tilewright
        key: tilewright-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.engine.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --no-default-features --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/tilewright"
    - shell: bash
      env:
        ARGUMENTS: ${{ inputs.packs }}
        RUN_TESTS: ${{ inputs.test }}
      run: |
        read -ra arguments <<< "$ARGUMENTS"
        "$RUNNER_TEMP/tilewright/bin/tilewright" check --format github "${arguments[@]}"
        if [ "$RUN_TESTS" = true ]; then "$RUNNER_TEMP/tilewright/bin/tilewright" test --format github "${arguments[@]}"; fi
