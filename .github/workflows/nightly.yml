name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: nightly

jobs:
  nightly:
    runs-on: [self-hosted, linux, x64]
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0

      # The history lies outside the checkout, which is cleaned before each job.
      - name: Choose the history's folder
        run: |
          folder=$HOME/tilecheck-nightly
          echo "NIGHTLY=$folder" >>"$GITHUB_ENV"
          rm -f "$folder/index.html" "$folder/junit.xml"

      - name: Run the night
        run: tools/nightly/run "$NIGHTLY"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: nightly
          path: |
            ${{ env.NIGHTLY }}/index.html
            ${{ env.NIGHTLY }}/junit.xml
            ${{ env.NIGHTLY }}/findings
