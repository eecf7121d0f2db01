// Each case runs on the interpreter and, compiled, on the CPU.
// DEFINE: %{entry} =
// DEFINE: %{check} = tilecheck run %s --entry %{entry} | FileCheck %s --check-prefix=%{entry} && \
// DEFINE:            tilecheck run %s --entry %{entry} --on cpu | FileCheck %s --check-prefix=%{entry}

func.func private @count() -> memref<12xi32> {
  %m = memref.alloc() : memref<12xi32>
  %t = tile.iota 0 : tensor<12xi32>
  tile.store %t, %m strides [1] : tensor<12xi32>, memref<12xi32>
  return %m : memref<12xi32>
}

// REDEFINE: %{entry} = load
// RUN: %{check}
// load: result0 = [1, 2, 3, 5, 6, 7]
// load: result1 = [11, 8, 5, 10, 7, 4]
// load: result2 = [10, 11, -1, -1, -1, -1]
// load: result3 = [0, -1, 2, -1, 4, -1]
// load: result4 = [-1, -1, -1, -1, -1, -1]
// load: result5 = [10]
func.func @load() -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, i32) {
  %m = call @count() : () -> memref<12xi32>
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %c11 = arith.constant 11 : index
  %minus3 = arith.constant -3 : index
  %fill = arith.constant -1 : i32
  %mask = arith.constant dense<[[true, false, true], [false, true, true]]> : tensor<2x3xi1>
  %box = tile.load %m[%c1] strides [4, 1] : memref<12xi32> -> tensor<2x3xi32>
  %backwards = tile.load %m[%c11] strides [-1, %minus3] : memref<12xi32> -> tensor<2x3xi32>
  %edge = tile.load %m[%c10] strides [100, 1] valid [%c1, 2] fill %fill : memref<12xi32> -> tensor<2x3xi32>
  %masked = tile.load %m strides [3, 1] valid [%c10, 3] mask %mask fill %fill : memref<12xi32> -> tensor<2x3xi32>
  %holes = tile.insert %fill into %masked [1, 2] : i32 into tensor<2x3xi32>
  %none = tile.load %m[%c11] strides [50, 1] valid [2, %minus3] fill %fill : memref<12xi32> -> tensor<2x3xi32>
  %one = tile.load %m[%c10] volatile : memref<12xi32> -> i32
  return %box, %backwards, %edge, %holes, %none, %one
      : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, i32
}

// The store overlaps what it read, so the load may not be fused into it.
// REDEFINE: %{entry} = store
// RUN: %{check}
// store: result0 = [0, 0, 1, 2, 4, 4, 5, 6, 8, 9, 10, 11]
func.func @store() -> memref<12xi32> {
  %m = call @count() : () -> memref<12xi32>
  %c1 = arith.constant 1 : index
  %t = tile.load %m strides [4, 1] : memref<12xi32> -> tensor<3x4xi32>
  tile.store %t, %m[%c1] strides [4, 1] valid [2, 3] : tensor<3x4xi32>, memref<12xi32>
  return %m : memref<12xi32>
}

// REDEFINE: %{entry} = gather
// RUN: %{check}
// gather: result0 = [8, 9, 10, 2, 3, 4]
// gather: result1 = [7, 0, 7]
// gather: result2 = [1, 1, 2, 3, 4, 5, 6, 2, 8, 9, 10, 11]
func.func @gather() -> (tensor<2x3xi32>, tensor<3xi32>, memref<12xi32>) {
  %m = call @count() : () -> memref<12xi32>
  %rows = arith.constant dense<[[8], [2]]> : tensor<2x1xi8>
  %by_row = tile.gather %m[%rows] strides [0, 1] : memref<12xi32>, tensor<2x1xi8> -> tensor<2x3xi32>
  %p = tile.pointer %m : memref<12xi32> -> !tt.ptr<i32>
  %ps = tile.broadcast %p : !tt.ptr<i32> -> tensor<3x!tt.ptr<i32>>
  %offsets = arith.constant dense<[7, 0, 7]> : tensor<3xi32>
  %places = tile.addptr %ps, %offsets : tensor<3x!tt.ptr<i32>>, tensor<3xi32>
  %picked = tile.gather %places : tensor<3x!tt.ptr<i32>> -> tensor<3xi32>
  %lanes = tile.iota 0 : tensor<3xi32>
  tile.scatter %lanes, %places : tensor<3xi32>, tensor<3x!tt.ptr<i32>>
  return %by_row, %picked, %m : tensor<2x3xi32>, tensor<3xi32>, memref<12xi32>
}

// REDEFINE: %{entry} = pointers
// RUN: %{check}
// pointers: result0 = [2, 0, 3, 0]
func.func @pointers() -> tensor<4xi16> {
  %m = call @count() : () -> memref<12xi32>
  %p = tile.pointer %m : memref<12xi32> -> !tt.ptr<i32>
  %address = tile.pointer_cast %p : !tt.ptr<i32> to i64
  %c8 = arith.constant 8 : i64
  %moved = arith.addi %address, %c8 : i64
  %q = tile.pointer_cast %moved : i64 to !tt.ptr<i16>
  %t = tile.load %q strides [1] : !tt.ptr<i16> -> tensor<4xi16>
  return %t : tensor<4xi16>
}

// REDEFINE: %{entry} = atomics
// RUN: %{check}
// atomics: result0 = [1, 11, 3]
// atomics: result1 = [0]
// atomics: result2 = [9]
// atomics: result3 = [9, 31, 2, 33, 4, 5, 6, 7, 8, 9, 10, 11]
func.func @atomics() -> (tensor<3xi32>, i32, i32, memref<12xi32>) {
  %m = call @count() : () -> memref<12xi32>
  %p = tile.pointer %m : memref<12xi32> -> !tt.ptr<i32>
  %ps = tile.broadcast %p : !tt.ptr<i32> -> tensor<3x!tt.ptr<i32>>
  %offsets = arith.constant dense<[1, 1, 3]> : tensor<3xi32>
  %places = tile.addptr %ps, %offsets : tensor<3x!tt.ptr<i32>>, tensor<3xi32>
  %values = arith.constant dense<[10, 20, 30]> : tensor<3xi32>
  %old = tile.atomic addi %places, %values : tensor<3x!tt.ptr<i32>>
  %off = arith.constant dense<false> : tensor<3xi1>
  %unused = tile.atomic exchange %places, %values mask %off : tensor<3x!tt.ptr<i32>>
  %c0 = arith.constant 0 : i32
  %c9 = arith.constant 9 : i32
  %c7 = arith.constant 7 : i32
  %first = tile.compare_exchange %p, %c0, %c9 : !tt.ptr<i32>
  %second = tile.compare_exchange %p, %c0, %c7 : !tt.ptr<i32>
  return %old, %first, %second, %m : tensor<3xi32>, i32, i32, memref<12xi32>
}

// RUN: not tilecheck run %s --entry overrun 2>&1 | FileCheck %s --check-prefix=PAST-END
// PAST-END: undefined (out-of-bounds): tile.load reads element 12
func.func @overrun() -> tensor<13xi32> {
  %m = call @count() : () -> memref<12xi32>
  %t = tile.load %m strides [1] : memref<12xi32> -> tensor<13xi32>
  return %t : tensor<13xi32>
}

// RUN: not tilecheck run %s --entry no_fill 2>&1 | FileCheck %s --check-prefix=NO-FILL
// NO-FILL: undefined (poison)
func.func @no_fill() -> tensor<4xi32> {
  %m = call @count() : () -> memref<12xi32>
  %t = tile.load %m strides [1] valid [3] : memref<12xi32> -> tensor<4xi32>
  return %t : tensor<4xi32>
}
