// RUN: tilecheck run %s 2>&1 | FileCheck %s
// RUN: tilecheck diff %s

// CHECK: grid: ( ( 1.5, 2 ), ( 3, -4 ) )
func.func @main() {
  %grid = arith.constant dense<[[1.5, 2.0], [3.0, -4.0]]> : vector<2x2xf32>
  vector.print str "grid: "
  vector.print %grid : vector<2x2xf32>
  return
}
