// The fragments that ldmatrix gives are those that mma takes, and the accumulator's layout is spelled out below as the
// PTX ISA has it. NumPy gives the product.
// RUN: python -c "import numpy as n; r = n.random.default_rng(0); \
// RUN:   n.save('%t.a.npy', r.integers(-9, 9, (16, 16)).astype('f2')); \
// RUN:   n.save('%t.b.npy', r.integers(-9, 9, (16, 8)).astype('f2')); n.save('%t.c.npy', n.ones((16, 8), 'f4'))"
// RUN: tilecheck run %s --arg %t.a.npy --arg %t.b.npy --arg %t.c.npy --out %t
// RUN: python -c "import numpy as n; \
// RUN:   assert (n.load('%t/arg2.npy') == n.load('%t.a.npy').astype('f4') @ n.load('%t.b.npy') + 1).all()"
// RUN: sed /gpu.barrier$/d %s | not tilecheck run - --arg %t.a.npy --arg %t.b.npy --arg %t.c.npy | FileCheck %s
// CHECK: undefined (race)
// CHECK: tile.ldmatrix reads element
func.func @product(%a: !tt.ptr<f16>, %b: !tt.ptr<f16>, %c: !tt.ptr<f32>) attributes {tile.threads = 32} {
  %shared_a = tile.shared : memref<16x16xf16>
  %shared_b = tile.shared : memref<16x8xf16>
  %t = gpu.thread_id x
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %eight_t = arith.muli %t, %c8 : index
  %four_t = arith.muli %t, %c4 : index
  %part_a = tile.load %a[%eight_t] strides [1] {alignment = 16} : !tt.ptr<f16> -> vector<8xf16>
  %part_b = tile.load %b[%four_t] strides [1] {alignment = 8} : !tt.ptr<f16> -> vector<4xf16>
  tile.store %part_a, %shared_a[%eight_t] strides [1] {alignment = 16} : vector<8xf16>, memref<16x16xf16>
  tile.store %part_b, %shared_b[%four_t] strides [1] {alignment = 8} : vector<4xf16>, memref<16x8xf16>
  gpu.barrier

  // Thread t names row t % 16 of both, from column 8 * (t / 16) in A.
  %row = arith.remui %t, %c16 : index
  %half = arith.divui %t, %c16 : index
  %row_start = arith.muli %row, %c16 : index
  %column = arith.muli %half, %c8 : index
  %row_a = arith.addi %row_start, %column : index
  %row_b = arith.muli %row, %c8 : index
  %lhs = tile.ldmatrix %shared_a[%row_a] : memref<16x16xf16> -> vector<8xf16>
  %rhs = tile.ldmatrix %shared_b[%row_b] transpose : memref<16x8xf16> -> vector<4xf16>

  // Elements 0 and 1 are at row t / 4 and column 2 * (t % 4), which is position 2 * t. The others are 8 rows down.
  %upper = arith.muli %t, %c2 : index
  %lower = arith.addi %upper, %c64 : index
  %top = tile.load %c[%upper] strides [1] : !tt.ptr<f32> -> vector<2xf32>
  %bottom = tile.load %c[%lower] strides [1] : !tt.ptr<f32> -> vector<2xf32>
  %acc = vector.shuffle %top, %bottom [0, 1, 2, 3] : vector<2xf32>, vector<2xf32>
  %sum = tile.mma %lhs, %rhs, %acc : vector<8xf16>, vector<4xf16> -> vector<4xf32>
  %new_top = vector.shuffle %sum, %sum [0, 1] : vector<4xf32>, vector<4xf32>
  %new_bottom = vector.shuffle %sum, %sum [2, 3] : vector<4xf32>, vector<4xf32>
  tile.store %new_top, %c[%upper] strides [1] : vector<2xf32>, !tt.ptr<f32>
  tile.store %new_bottom, %c[%lower] strides [1] : vector<2xf32>, !tt.ptr<f32>
  return
}
