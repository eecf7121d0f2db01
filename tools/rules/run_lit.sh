#!/usr/bin/env bash
# Usage, as a Bazel test: run_lit.sh CONFIG TOOL... -- FILE...
set -euo pipefail

suite=$TEST_TMPDIR/suite
mkdir -p "$suite" "$TEST_TMPDIR/bin"
cp "$1" "$suite/lit.cfg.py"
shift
while [[ $1 != -- ]]; do
  ln -s "$PWD/$1" "$TEST_TMPDIR/bin/"
  shift
done
shift
[[ $# -gt 0 ]] || exit 0

# lit follows links, and would look for its configuration in the source tree. So it gets copies.
find -L . -type f ! -perm -u+x -exec cp --parents --target-directory="$suite" {} +
cd "$suite"
PATH=$TEST_TMPDIR/bin:$PATH exec lit --verbose --succinct --no-progress-bar --filter="${TESTBRIDGE_TEST_ONLY:-.}" \
  --xunit-xml-output="$XML_OUTPUT_FILE" "$@"
