# Notices a new release of Triton that tilecheck does not yet follow.
name: releases

on:
  schedule:
    - cron: "43 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  triton:
    runs-on: [self-hosted, linux, x64]
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7

      - name: Run the Triton tests on the newest release
        run: tools/bazel test //tools/python/tests:triton_test --repo_env=TILECHECK_NEWEST_TRITON="triton>=3.9" --repo_env=TILECHECK_REINSTALL="$GITHUB_RUN_ID"

      - name: Compare its ops with ours
        if: ${{ !cancelled() }}
        run: |
          tools/bazel build //tools/op_reference:op_rows
          python3 tools/op_reference/compare_ops.py --known tools/op_reference/triton_gaps.txt \
            "$(tools/bazel info output_base)/external/newest_triton/packages/triton/include"
