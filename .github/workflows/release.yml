# Tests and packages the binary on Linux, Windows and macOS. A tag such as v1.2.0 also makes a draft release.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: tilewright }
          - { os: windows-latest, name: windows-x86_64, binary: tilewright.exe }
          - { os: macos-latest, name: macos-arm64, binary: tilewright }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # Packs are embedded byte for byte, and bug reports compare their hashes.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --workspace --locked
      - run: cargo build --release --locked
      - name: Package
        run: |
          folder="tilewright-${{ matrix.name }}"
          mkdir "$folder" dist
          cp "target/release/${{ matrix.binary }}" README.md LICENSE-* engine/ui/FONT-LICENSE "$folder"
          (cd "$folder" && "./${{ matrix.binary }}" run sandbox --ticks 60)
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$folder.zip" "$folder"; else tar czf "dist/$folder.tar.gz" "$folder"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tilewright-*
        env:
          GH_TOKEN: ${{ github.token }}
