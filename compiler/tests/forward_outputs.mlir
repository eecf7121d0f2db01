// RUN: tilecheck opt %s --passes 'decompose-tensor-ops,generalize-linalg,bufferize,cse,outline-kernels,forward-outputs,dce' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: func.func @concat_of_results(
// CHECK-NEXT: %[[OUT:.*]] = memref.alloc() : memref<6xi32>
// CHECK-NEXT: %[[FIRST:.*]] = memref.subview %[[OUT]]{{ ?}}[0] [3]
// CHECK-NEXT: call @{{.*}}(%arg0, %arg1, %[[FIRST]])
// CHECK-NEXT: %[[SECOND:.*]] = memref.subview %[[OUT]]{{ ?}}[3] [3]
// CHECK-NEXT: call @{{.*}}(%arg0, %arg1, %[[SECOND]])
// CHECK-NEXT: return %[[OUT]]
func.func @concat_of_results(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<6xi32> {
  %sum = arith.addi %x, %y : tensor<3xi32>
  %product = arith.muli %x, %y : tensor<3xi32>
  %r = tensor.concat dim(0) %sum, %product : (tensor<3xi32>, tensor<3xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: func.func @update_of_a_slice(
// CHECK: memref.copy %arg2
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: return
func.func @update_of_a_slice(%a: tensor<2x3xi32>, %v: tensor<3xi32>, %all: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %own = tensor.insert %x into %all[%c0] : tensor<4xi32>
  %old = tensor.extract_slice %own[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %new = linalg.matvec ins(%a, %v : tensor<2x3xi32>, tensor<3xi32>) outs(%old : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %new into %own[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @a_kernel_that_reads_the_output(
// CHECK: call
// CHECK-NEXT: memref.copy
func.func @a_kernel_that_reads_the_output(%m: memref<3x3xi32>) {
  %t = memref.alloc() : memref<3x3xi32>
  linalg.transpose ins(%m : memref<3x3xi32>) outs(%t : memref<3x3xi32>) permutation = [1, 0]
  memref.copy %t, %m : memref<3x3xi32> to memref<3x3xi32>
  memref.dealloc %t : memref<3x3xi32>
  return
}

// CHECK-LABEL: func.func @a_temporary_that_is_read_later(
// CHECK: call
// CHECK-NEXT: memref.copy
func.func @a_temporary_that_is_read_later(%m: memref<3xi32>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<3xi32>
  linalg.fill ins(%x : i32) outs(%t : memref<3xi32>)
  memref.copy %t, %m : memref<3xi32> to memref<3xi32>
  memref.store %y, %m[%c0] : memref<3xi32>
  %r = memref.load %t[%c0] : memref<3xi32>
  return %r : i32
}
