#!/usr/bin/env bash
# Usage, as a Bazel test: run_pytest.sh TOOL... -- FILE...
set -euo pipefail

# shellcheck source=tools/build/path_tools.sh
source tools/build/path_tools.sh
exec python -B -m pytest --quiet -p no:cacheprovider -p tools.build.pytest_shards \
  --basetemp="$TEST_TMPDIR/pytest" -k "${TESTBRIDGE_TEST_ONLY:-}" --junit-xml="$XML_OUTPUT_FILE" "$@"
