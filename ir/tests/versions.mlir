// A version that this release does not read is an error, whichever ops the module holds and wherever it stands.
// RUN: echo 'module attributes {dist.version = 2} {}' | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=DIST
// RUN: echo 'module attributes {tile.version = "1"} {}' | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=TEXT
// RUN: not tilecheck opt %s 2>&1 | FileCheck %s --check-prefix=NESTED
// DIST: has dist.version 2, but this release reads version 1
// TEXT: needs tile.version to be an integer
// NESTED: has tile.version 3, but this release reads version 1
module {
  module attributes {tile.version = 3} {}
}
