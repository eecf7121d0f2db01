// RUN: tilecheck run %s --entry modes --out %t
// RUN: python -c "import numpy; print(*numpy.load('%t/result0.npy').tolist(), sep='\n')" | FileCheck %s
// RUN: not tilecheck run %s --entry divergent | FileCheck %s --check-prefix=DIVERGENT
// RUN: not tilecheck run %s --entry partial_warp | FileCheck %s --check-prefix=PARTIAL
// RUN: not tilecheck run %s --entry outside | FileCheck %s --check-prefix=OUTSIDE

// Rows are the threads 0, 2, 31, 32 and 63; columns are xor 3, up 2, down 2 and idx 5; -1 is no such lane.
// CHECK: [3, -1, 2, 5]
// CHECK-NEXT: [1, 0, 4, 5]
// CHECK-NEXT: [28, 29, -1, 5]
// CHECK-NEXT: [35, -1, 34, 37]
// CHECK-NEXT: [60, 61, -1, 37]
func.func @modes() -> memref<5x4xindex> {
  %out = memref.alloc() : memref<5x4xindex>
  tile.launch @shuffle grid [1, 1, 1] (%out) : (memref<5x4xindex>)
  return %out : memref<5x4xindex>
}

func.func private @shuffle(%out: memref<5x4xindex>) attributes {tile.threads = 64} {
  %t = gpu.thread_id x
  %width = arith.constant 32 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %five = arith.constant 5 : i32
  %none = arith.constant -1 : index
  %a, %has_a = gpu.shuffle xor %t, %three, %width : index
  %b, %has_b = gpu.shuffle up %t, %two, %width : index
  %c, %has_c = gpu.shuffle down %t, %two, %width : index
  %d, %has_d = "gpu.shuffle"(%t, %five, %width) <{mode = #gpu<shuffle_mode idx>}> : (index, i32, i32) -> (index, i1)
  %values = vector.from_elements %a, %b, %c, %d : vector<4xindex>
  %valid = vector.from_elements %has_a, %has_b, %has_c, %has_d : vector<4xi1>
  %nones = vector.broadcast %none : index to vector<4xindex>
  %row = arith.select %valid, %values, %nones : vector<4xi1>, vector<4xindex>
  %shown = arith.constant dense<[0, 2, 31, 32, 63]> : vector<5xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c5 step %c1 {
    %thread = vector.extract %shown[%i] : index from vector<5xindex>
    %is_shown = arith.cmpi eq, %t, %thread : index
    scf.if %is_shown {
      %offset = arith.muli %i, %c4 : index
      tile.store %row, %out[%offset] strides [1] : vector<4xindex>, memref<5x4xindex>
    }
  }
  return
}

// DIVERGENT: undefined (barrier)
// DIVERGENT: gpu.shuffle is reached by thread 0 but not by thread 7 of its warp
func.func @divergent() attributes {tile.threads = 32} {
  %t = gpu.thread_id x
  %width = arith.constant 32 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : index
  %takes_part = arith.cmpi ne, %t, %seven : index
  scf.if %takes_part {
    %v, %ok = gpu.shuffle xor %t, %one, %width : index
  }
  return
}

// PARTIAL: gpu.shuffle needs a whole warp, but has 8 threads
func.func @partial_warp() attributes {tile.threads = 40} {
  %width = arith.constant 32 : i32
  %v, %ok = gpu.shuffle xor %width, %width, %width : i32
  return
}

// A lane with no source gets nothing that it may use.
// OUTSIDE: result0 is poison
func.func @outside() -> i32 attributes {tile.threads = 32} {
  %width = arith.constant 32 : i32
  %one = arith.constant 1 : i32
  %v, %ok = gpu.shuffle up %one, %one, %width : i32
  return %v : i32
}
