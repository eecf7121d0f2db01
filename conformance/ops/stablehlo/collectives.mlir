// RUN: tilecheck run %s --entry all --ranks 4 --schedules 5 | FileCheck %s --check-prefix=ALL
// ALL: rank0/result0 = [0, 1, 20, 21]
// ALL: rank0/result1 = [20, 22]
// ALL: rank0/result2 = [20]
// ALL: rank0/result3 = [0, 20]
// ALL: rank0/result4 = [30, 31]
// ALL: rank0/result5 = [0, 0]
// ALL: rank0/result6 = [0, 0]
// ALL: rank0/result7 = [0]
// ALL: rank1/result0 = [30, 31, 10, 11]
// ALL: rank1/result1 = [40, 42]
// ALL: rank1/result2 = [42]
// ALL: rank1/result3 = [31, 11]
// ALL: rank1/result4 = [30, 31]
// ALL: rank1/result5 = [0, 1]
// ALL: rank2/result4 = [0, 0]
// ALL: rank3/result6 = [40, 43]
func.func @all() -> (tensor<4xi32>, tensor<2xi32>, tensor<1xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<ui32>) {
  %id = stablehlo.replica_id : tensor<ui32>
  %partition = stablehlo.partition_id : tensor<ui32>
  %signed = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
  %ids = stablehlo.broadcast_in_dim %signed, dims = [] : (tensor<i32>) -> tensor<2xi32>
  %ten = stablehlo.constant dense<10> : tensor<2xi32>
  %tens = stablehlo.multiply %ids, %ten : tensor<2xi32>
  %units = stablehlo.iota dim = 0 : tensor<2xi32>
  %x = stablehlo.add %tens, %units : tensor<2xi32>
  %future = "stablehlo.async_start"(%x) ({
  ^bb0(%own: tensor<2xi32>):
    %joined = "stablehlo.all_gather"(%own) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 2], [3, 1]]> : tensor<2x2xi64>}> : (tensor<2xi32>) -> tensor<4xi32>
    stablehlo.return %joined : tensor<4xi32>
  }) : (tensor<2xi32>) -> !stablehlo.future<tensor<4xi32>>
  %r0 = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<4xi32>>) -> tensor<4xi32>
  %r1 = "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 2], [3, 1]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<2xi32>) -> tensor<2xi32>
  %r2 = "stablehlo.reduce_scatter"(%x) <{scatter_dimension = 0 : i64, replica_groups = dense<[[0, 2], [3, 1]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<2xi32>) -> tensor<1xi32>
  %r3 = "stablehlo.all_to_all"(%x) <{split_dimension = 0 : i64, concat_dimension = 0 : i64, split_count = 2 : i64, replica_groups = dense<[[0, 2], [3, 1]]> : tensor<2x2xi64>}> : (tensor<2xi32>) -> tensor<2xi32>
  %r4 = "stablehlo.collective_broadcast"(%x) <{replica_groups = dense<[[3, 0, 1]]> : tensor<1x3xi64>}> : (tensor<2xi32>) -> tensor<2xi32>
  %r5 = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>}> : (tensor<2xi32>) -> tensor<2xi32>
  %r6 = "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[3, 0, 1]]> : tensor<1x3xi64>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<2xi32>) -> tensor<2xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %partition : tensor<4xi32>, tensor<2xi32>, tensor<1xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<ui32>
}

// RUN: not tilecheck run %s --entry on_one_replica --ranks 2 2>&1 | FileCheck %s --check-prefix=STUCK
// STUCK: undefined (deadlock): rank 0 waits for ever for all 2 members to reach stablehlo.all_gather
// RUN: not tilecheck run %s --entry on_one_replica 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: unchecked {{.*}} names process 1, which needs more --ranks
func.func @on_one_replica() -> tensor<2xui32> {
  %id = stablehlo.replica_id : tensor<ui32>
  %index = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
  %x = stablehlo.reshape %id : (tensor<ui32>) -> tensor<1xui32>
  %r = "stablehlo.case"(%index) ({
    %joined = "stablehlo.all_gather"(%x) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<1xui32>) -> tensor<2xui32>
    stablehlo.return %joined : tensor<2xui32>
  }, {
    %zeros = stablehlo.constant dense<0> : tensor<2xui32>
    stablehlo.return %zeros : tensor<2xui32>
  }) : (tensor<i32>) -> tensor<2xui32>
  return %r : tensor<2xui32>
}
