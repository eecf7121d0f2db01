# shellcheck shell=bash
# For a test script to source: puts its arguments up to `--` on the PATH, and shifts past them.
# It also tells Bazel that the script honours sharding.
mkdir -p "$TEST_TMPDIR/bin"
while [[ $1 != -- ]]; do
  ln -s "$PWD/$1" "$TEST_TMPDIR/bin/"
  shift
done
shift
[[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"
export PATH=$TEST_TMPDIR/bin:$PATH
