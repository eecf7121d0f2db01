#!/usr/bin/env bash
# Usage, as a Bazel test: run_lit.sh TOOL... -- FILE...
set -euo pipefail

# shellcheck source=tools/build/path_tools.sh
source tools/build/path_tools.sh

# lit follows links, and would look for its configuration in the source tree. So it gets copies.
suite=$TEST_TMPDIR/suite
mkdir -p "$suite"
cp tools/build/lit_config.py "$suite/lit.cfg.py"
find -L . -type f ! -perm -u+x -exec cp --parents --target-directory="$suite" {} +
cd "$suite"
exec lit --verbose --succinct --no-progress-bar --filter="${TESTBRIDGE_TEST_ONLY:-.}" \
  --num-shards="${TEST_TOTAL_SHARDS:-1}" --run-shard=$((${TEST_SHARD_INDEX:-0} + 1)) \
  --xunit-xml-output="$XML_OUTPUT_FILE" "$@"
