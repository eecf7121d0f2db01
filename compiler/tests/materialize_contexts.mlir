// RUN: tilecheck opt %s --passes 'materialize-contexts' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done
// RUN: tilecheck opt %s --passes materialize-contexts > %t.once
// RUN: tilecheck opt %s --passes materialize-contexts,materialize-contexts | cmp - %t.once
// RUN: tilecheck opt %t.once --passes materialize-contexts | cmp - %t.once

!window = !dist.tensor<4xf32>

// A parameter has taken data_ctx, and a local data_ctx_1.
// CHECK-LABEL: @copy
// CHECK-SAME: %arg3: !dist.context {dist.context_of = 0 : i32, dist.name = "data_ctx_2"}
// CHECK-SAME: %arg4: !dist.context {dist.context_of = 2 : i32, dist.name = "out_ctx"}
// CHECK-NEXT: dist.get %arg0 [0] from %arg1 context %arg3
// CHECK-NEXT: dist.put %{{.*}}, %arg2 [0] context %arg4
func.func private @copy(%data: !window, %data_ctx: index, %out: !window) attributes {dist.kind = "kernel"} {
  %data_ctx_1 = dist.get %data [0] from %data_ctx : !window -> tensor<4xf32>
  dist.put %data_ctx_1, %out [0] : tensor<4xf32>, !window
  return
}

// CHECK-LABEL: @blocks
// CHECK: call @copy(%arg0, %{{.*}}, %arg1, %arg2, %arg3)
func.func private @blocks(%a: !window, %b: !window) attributes {dist.kind = "spmd"} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %block = %zero to %one step %one {
    func.call @copy(%a, %block, %b) : (!window, index, !window) -> ()
  }
  return
}

// CHECK-LABEL: @group
// CHECK: call @copy(%arg1, %{{.*}}, %arg0, %arg3, %arg2)
func.func private @group(%b: !window, %a: !window) attributes {dist.kind = "group"} {
  %rank = dist.rank
  func.call @copy(%a, %rank, %b) : (!window, index, !window) -> ()
  return
}

// CHECK-LABEL: @plan
// CHECK-NEXT: dist.submit @group(%arg1, %arg0, %arg3, %arg2) ["out", "in", "in", "in"]
// CHECK-NEXT: dist.submit @blocks(%arg0, %arg1, %arg2, %arg3) ["in", "out", "in", "in"]
func.func private @plan(%a: !window, %b: !window) attributes {dist.kind = "orchestration"} {
  dist.submit @group(%b, %a) ["out", "in"] : (!window, !window) -> ()
  dist.submit @blocks(%a, %b) ["in", "out"] : (!window, !window) -> ()
  return
}

// CHECK-LABEL: @main(%arg0: !dist.tensor<4xf32>, %arg1: !dist.tensor<4xf32>) attributes
// CHECK-DAG: [[A:%[0-9]+]] = dist.get_context %arg0
// CHECK-DAG: [[B:%[0-9]+]] = dist.get_context %arg1
// CHECK: call @plan(%arg0, %arg1, [[A]], [[B]])
func.func @main(%a: !window, %b: !window) attributes {dist.kind = "host"} {
  func.call @plan(%a, %b) : (!window, !window) -> ()
  return
}
