// With the shapes that other hosts get, the passes are right, and LLVM keeps a dot's sums in that host's registers.
// RUN: tilecheck diff %s --passes 'store-carried-tiles,fuse-tiles,lower-tile-dots{lanes=32 rows=8},vectorize-tiles{lanes=32}'
// RUN: tilecheck diff %s --passes 'store-carried-tiles,fuse-tiles,lower-tile-dots{lanes=8 rows=8},vectorize-tiles{lanes=8}'
// RUN: tilecheck opt %s --passes 'store-carried-tiles,fuse-tiles,lower-tile-dots{lanes=32 rows=8},vectorize-tiles{lanes=32}' --emit llvm | grep -v '^target' | opt -passes=sroa | llc -mtriple=x86_64 -mcpu=skylake-avx512 | FileCheck %s --check-prefix AVX512 --implicit-check-not 'zmm{{.*}}Spill'
// RUN: tilecheck opt %s --passes 'store-carried-tiles,fuse-tiles,lower-tile-dots{lanes=8 rows=8},vectorize-tiles{lanes=8}' --emit llvm | grep -v '^target' | opt -passes=sroa | llc -mtriple=aarch64 | FileCheck %s --check-prefix NEON --implicit-check-not 'q{{[0-9].*}}Spill'
// AVX512-COUNT-16: vfmadd{{.*}}zmm
// NEON-COUNT-16: fmla v{{.*}}.4s
func.func @product(%a: memref<16x8xf32>, %b: memref<8x64xf32>, %c: memref<16x64xf32>) {
  %x = tile.load %a strides [8, 1] : memref<16x8xf32> -> tensor<16x8xf32>
  %y = tile.load %b strides [64, 1] valid [8, 61] : memref<8x64xf32> -> tensor<8x64xf32>
  %z = tile.load %c strides [64, 1] : memref<16x64xf32> -> tensor<16x64xf32>
  %d = tile.dot %x, %y, %z : tensor<16x8xf32>, tensor<8x64xf32> -> tensor<16x64xf32>
  tile.store %d, %c strides [64, 1] valid [16, 61] : tensor<16x64xf32>, memref<16x64xf32>
  return
}
