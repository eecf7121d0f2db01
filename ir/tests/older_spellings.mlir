// RUN: tilecheck opt %s | FileCheck %s

func.func @generic(%n: index, %x: f32, %v: vector<2x3xf32>, %t: tensor<4xf32>) {
  // CHECK: affine.for %{{.*}} = 1 to %arg0 step 2 iter_args(%{{.*}} = %arg1) -> (f32)
  %a = "affine.for"(%n, %x) ({
  ^bb0(%i: index, %y: f32):
    "affine.yield"(%y) : (f32) -> ()
  }) {lower_bound = affine_map<() -> (1)>, upper_bound = affine_map<()[s0] -> (s0)>, step = 2 : index}
      : (index, f32) -> f32
  // CHECK: affine.delinearize_index %arg0 into (%arg0, %arg0) : index, index
  %b:2 = "affine.delinearize_index"(%n, %n, %n) : (index, index, index) -> (index, index)
  // CHECK: vector.extract %arg2[1] : vector<3xf32> from vector<2x3xf32>
  %c = "vector.extract"(%v) {position = [1]} : (vector<2x3xf32>) -> vector<3xf32>
  // CHECK: vector.transpose %arg2, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %d = "vector.transpose"(%v) {transp = [1, 0]} : (vector<2x3xf32>) -> vector<3x2xf32>
  // CHECK: scf.forall (%{{.*}}) in (%arg0) shared_outs(%{{.*}} = %arg3) -> (tensor<4xf32>)
  // CHECK-NEXT: scf.forall.in_parallel
  %e = "scf.foreach_thread"(%n, %t) ({
  ^bb0(%i: index, %out: tensor<4xf32>):
    "scf.foreach_thread.perform_concurrently"() ({ ^bb0: }) : () -> ()
  }) {operand_segment_sizes = array<i32: 1, 1>} : (index, tensor<4xf32>) -> tensor<4xf32>
  return
}
