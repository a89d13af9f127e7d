name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    # Debian's own packages give Chromium and Slurm.
    container:
      image: rust:1-bookworm
      # The Slurm check makes namespaces of its own.
      options: --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add rustfmt clippy
      - run: bash .ci/run
      - name: Run the gate on a release build
        run: cargo run --locked --release -- gate
  minimum-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - name: Check with the rust-version of Cargo.toml
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq --raw-output --exit-status '.packages[0].rust_version')
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" check --locked --all-features --lib --bins --examples
  other-systems:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add aarch64-apple-darwin x86_64-pc-windows-msvc
      - run: cargo check --locked --target aarch64-apple-darwin --target x86_64-pc-windows-msvc
