// RUN: tilecheck opt %s --passes 'reuse-buffers' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @main
// CHECK: %[[FIRST:.*]] = memref.alloc() : memref<4xi32>
// CHECK-NOT: memref.dealloc
// CHECK: %[[OTHER:.*]] = memref.alloc() : memref<5xi32>
// CHECK-NEXT: memref.copy %arg0, %[[FIRST]]
// CHECK-NEXT: %[[THIRD:.*]] = memref.alloc() : memref<4xi32>
// CHECK: return %[[FIRST]], %[[OTHER]], %[[THIRD]]
func.func @main(%x: memref<4xi32>, %y: memref<4xi32>, %z: memref<5xi32>) -> (memref<4xi32>, memref<5xi32>, memref<4xi32>) {
  %first = memref.alloc() : memref<4xi32>
  memref.copy %x, %first : memref<4xi32> to memref<4xi32>
  memref.copy %y, %x : memref<4xi32> to memref<4xi32>
  memref.copy %first, %y : memref<4xi32> to memref<4xi32>
  memref.dealloc %first : memref<4xi32>
  %other = memref.alloc() : memref<5xi32>
  %second = memref.alloc() : memref<4xi32>
  memref.copy %x, %second : memref<4xi32> to memref<4xi32>
  %third = memref.alloc() : memref<4xi32>
  memref.copy %y, %third : memref<4xi32> to memref<4xi32>
  memref.copy %z, %other : memref<5xi32> to memref<5xi32>
  return %second, %other, %third : memref<4xi32>, memref<5xi32>, memref<4xi32>
}
