// Each rank has two elements. The ranks that differ only in "y" add theirs up.
// RUN: tilecheck run %s --ranks 4 --schedules 3 | FileCheck %s
// CHECK: rank0/result0 = [2, 4, 10, 12]
// CHECK: rank0/result1 = [0, 1, 4, 5, 2, 3, 6, 7]
// CHECK: rank3/result0 = [2, 4, 10, 12]
// RUN: not tilecheck run %s 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: unchecked (unsupported): sdy.manual_computation needs --ranks 4
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func @main() -> (tensor<4xi32>, tensor<8xi32>) {
    %whole = stablehlo.iota dim = 0 : tensor<8xi32>
    %r:2 = sdy.manual_computation(%whole) in_shardings=[<@mesh, [{"x", "y"}]>] out_shardings=[<@mesh, [{"x"}]>, <@mesh, [{"y", "x"}]>] manual_axes={"x", "y"} (%own: tensor<2xi32>) {
      %sum = "stablehlo.all_reduce"(%own) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%p: tensor<i32>, %q: tensor<i32>):
        %s = stablehlo.add %p, %q : tensor<i32>
        stablehlo.return %s : tensor<i32>
      }) : (tensor<2xi32>) -> tensor<2xi32>
      sdy.return %sum, %own : tensor<2xi32>, tensor<2xi32>
    } : (tensor<8xi32>) -> (tensor<4xi32>, tensor<8xi32>)
    return %r#0, %r#1 : tensor<4xi32>, tensor<8xi32>
  }
}
