// RUN: tilecheck run %s --arg -1 --arg 0.25 2>&1 | FileCheck %s
// RUN: sed 's/%%u/%%q/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=LETTER
// RUN: sed 's/%%u/%%f/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: sed 's/ %%g//' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=COUNT

// CHECK: -1 18446744073709551615 00ffffffffffffffff 0.250000 0.25 100%
// CHECK-NEXT: [poison]
// LETTER: 'tile.print' needs d, u, x, f, g or % after each %
// TYPE: 'tile.print' needs an f64 for
// COUNT: 'tile.print' needs 4 operands for its format
func.func @print(%n: i64, %x: f64) {
  tile.print "%d %u %18x %f %g 100%%\0A" : %n, %n, %n, %x, %x : i64, i64, i64, f64, f64
  %nothing = ub.poison : i64
  tile.print "[%d]\0A" : %nothing : i64
  return
}
