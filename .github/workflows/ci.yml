name: ci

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
  test:
    # A pull request may come from anyone, so it does not run on the nightly's own machine.
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Make room for the toolchain, Triton and PyTorch
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet

      - name: Test, test under the sanitizers, and lint
        run: .ci/run
