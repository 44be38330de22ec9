# A tag such as v0.2.0 builds and publishes the command, the C libraries, the wheels, the npm package and the page.
# A run started by hand only builds them. CONTRIBUTING.md says what to set up first.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  versions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Check that every package has the tag's version
        if: github.event_name == 'push'
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -Fx "version = \"$version\"" Cargo.toml
          grep -Fx "version = \"$version\"" bindings/python/Cargo.toml
          grep -Fx "version = \"$version\"" bindings/c/Cargo.toml
          test "$(jq -r .version bindings/js/package.json)" = "$version"
      - name: Check that the notices of third-party code are up to date
        run: |
          node bindings/js/scripts/write-third-party.js
          git diff --exit-code LICENSE-THIRD-PARTY

  command:
    needs: versions
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked
      - run: cargo install --locked --debug cargo-dist@0.34.0
      - run: rustup target add ${{ matrix.target }}
      - run: dist build --artifacts=local --target=${{ matrix.target }}
      - name: Ask the built command
        run: test "$(target/${{ matrix.target }}/dist/slidewise '8 6 7/2 5 4/3 0 1')" = 31
      - uses: actions/upload-artifact@v6
        with:
          name: archives-command-${{ matrix.target }}
          path: |
            target/distrib/*.tar.xz*
            target/distrib/*.zip*
          if-no-files-found: error

  c-libraries:
    needs: versions
    strategy:
      matrix:
        # A shared library needs a glibc at least as new as the one that it was built with.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo build --release --locked --manifest-path bindings/c/Cargo.toml
      - name: Ask the built library
        if: runner.os != 'Windows'
        working-directory: bindings/c
        run: |
          cc examples/solve.c -Iinclude target/release/libslidewise_c.a -lpthread -ldl -lm -o target/solve
          target/solve
      - name: Pack the libraries with their header, examples and licences
        run: |
          name=slidewise-c-$(rustc --print host-tuple)
          mkdir -p "$name/lib"
          find bindings/c/target/release -maxdepth 1 -name '*slidewise_c.*' ! -name '*.d' ! -name '*.exp' ! -name '*.pdb' \
            -exec cp {} "$name/lib" \;
          cp -R bindings/c/{README.md,examples,include} LICENSE-* "$name"
          cp crates/slidewise-ask/README.md "$name/QUESTIONS.md"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v6
        with:
          name: archives-c-${{ matrix.runner }}
          path: slidewise-c-*.tar.gz
          if-no-files-found: error

  wheels:
    needs: versions
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out wheels
          manylinux: "2014"
      - name: Ask the installed wheel
        run: |
          pip install wheels/*.whl
          python -c 'import slidewise; assert slidewise.distance("8 6 7/2 5 4/3 0 1") == 31'
      - uses: actions/upload-artifact@v6
        with:
          name: python-${{ matrix.runner }}
          path: wheels

  sdist:
    needs: versions
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path bindings/python/Cargo.toml --out wheels
      - uses: actions/upload-artifact@v6
        with:
          name: python-sdist
          path: wheels

  web:
    needs: versions
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build
        working-directory: web
      - name: Pack the npm package, which must name the repository that publishes it
        working-directory: bindings/js
        run: |
          npm pkg set repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm pack --pack-destination "$RUNNER_TEMP"
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: ${{ runner.temp }}/*.tgz
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  # The other three publish only after this one, and so only if everything was built.
  publish-archives:
    if: github.event_name == 'push'
    needs: [command, c-libraries, wheels, sdist, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: archives-*, path: archives, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes archives/*
        env:
          GH_TOKEN: ${{ github.token }}

  publish-python:
    needs: publish-archives
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: python-*, path: dist, merge-multiple: true }
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-npm:
    needs: publish-archives
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with: { name: npm }
      # Publishing without a token needs npm 11.5.1, which this Node has.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm publish --access public ./*.tgz

  publish-page:
    needs: publish-archives
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      id-token: write
      pages: write
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
