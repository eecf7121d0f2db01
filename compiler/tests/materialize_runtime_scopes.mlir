// RUN: tilecheck opt %s --passes 'materialize-runtime-scopes,materialize-runtime-scopes' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done

func.func private @take(%w: !dist.tensor<4xf32>, %x: tensor<4xf32>) {
  dist.put %x, %w [0] : tensor<4xf32>, !dist.tensor<4xf32>
  return
}

// CHECK-LABEL: @main
// CHECK-NEXT: dist.runtime_scope {
// CHECK-NEXT: dist.submit
// CHECK-NEXT: dist.submit
// CHECK: }
// CHECK-NEXT: dist.get
// CHECK-NEXT: dist.runtime_scope {
// CHECK-NEXT: dist.submit
// CHECK-NOT: dist.runtime_scope
func.func @main(%v: !dist.tensor<4xf32>, %w: !dist.tensor<4xf32>, %x: tensor<4xf32>)
    attributes {dist.kind = "orchestration"} {
  dist.submit @take(%v, %x) ["out", "in"] : (!dist.tensor<4xf32>, tensor<4xf32>) -> ()
  dist.submit @take(%w, %x) ["out", "in"] : (!dist.tensor<4xf32>, tensor<4xf32>) -> ()
  %y = dist.get %v [0] : !dist.tensor<4xf32> -> tensor<4xf32>
  dist.submit @take(%w, %y) ["out", "in"] : (!dist.tensor<4xf32>, tensor<4xf32>) -> ()
  return
}
