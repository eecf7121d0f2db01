# shellcheck shell=bash
# For a test script to source: puts its arguments up to `--` on the PATH, and shifts past them.
mkdir -p "$TEST_TMPDIR/bin"
while [[ $1 != -- ]]; do
  ln -s "$PWD/$1" "$TEST_TMPDIR/bin/"
  shift
done
shift
export PATH=$TEST_TMPDIR/bin:$PATH
