// MLIR's own expansion of each op into loops is the oracle for its indexing maps and its body.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops -o %t
// RUN: tilecheck diff %s %t --entry unary | FileCheck %s
// RUN: tilecheck diff %s %t --entry binary | FileCheck %s
// RUN: tilecheck diff %s %t --entry mapped | FileCheck %s
// CHECK: identical

!f = tensor<3x5xf32>
!i = tensor<3x5xi32>
!b = tensor<3x5xi1>

func.func @unary(%x: !f, %out: !f) -> (!f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f) {
  %0 = linalg.exp ins(%x : !f) outs(%out : !f) -> !f
  %1 = linalg.log ins(%x : !f) outs(%out : !f) -> !f
  %2 = linalg.abs ins(%x : !f) outs(%out : !f) -> !f
  %3 = linalg.ceil ins(%x : !f) outs(%out : !f) -> !f
  %4 = linalg.floor ins(%x : !f) outs(%out : !f) -> !f
  %5 = linalg.negf ins(%x : !f) outs(%out : !f) -> !f
  %6 = linalg.reciprocal ins(%x : !f) outs(%out : !f) -> !f
  %7 = linalg.round ins(%x : !f) outs(%out : !f) -> !f
  %8 = linalg.sqrt ins(%x : !f) outs(%out : !f) -> !f
  %9 = linalg.rsqrt ins(%x : !f) outs(%out : !f) -> !f
  %10 = linalg.square ins(%x : !f) outs(%out : !f) -> !f
  %11 = linalg.tanh ins(%x : !f) outs(%out : !f) -> !f
  %12 = linalg.erf ins(%x : !f) outs(%out : !f) -> !f
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f
}

func.func @binary(%x: !f, %y: !f, %m: !i, %p: !b, %q: !b) -> (!f, !f, !f, !f, !f, !f, !f, !f, !i, !i, !i, !b, !b) {
  %0 = linalg.add ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %1 = linalg.sub ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %2 = linalg.mul ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %3 = linalg.div ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %4 = linalg.max ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %5 = linalg.min ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %6 = linalg.powf ins(%x, %y : !f, !f) outs(%x : !f) -> !f
  %7 = linalg.select ins(%p, %x, %y : !b, !f, !f) outs(%x : !f) -> !f
  %n = arith.constant dense<-3> : !i
  %8 = linalg.div ins(%m, %n : !i, !i) outs(%m : !i) -> !i
  %9 = linalg.div_unsigned ins(%m, %n : !i, !i) outs(%m : !i) -> !i
  %10 = linalg.min ins(%m, %n : !i, !i) outs(%m : !i) -> !i
  %11 = linalg.add ins(%p, %q : !b, !b) outs(%p : !b) -> !b
  %12 = linalg.mul ins(%p, %q : !b, !b) outs(%p : !b) -> !b
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : !f, !f, !f, !f, !f, !f, !f, !f, !i, !i, !i, !b, !b
}

#mn = affine_map<(m, n) -> (m, n)>
#nm = affine_map<(m, n) -> (n, m)>
#km = affine_map<(m, n, k) -> (k, m)>
#nk = affine_map<(m, n, k) -> (n, k)>
#sums = affine_map<(m, n, k) -> (m, n)>

func.func @mapped(%x: !f, %t: tensor<5x3xf32>, %u: tensor<5x5xi8>, %m: !i, %seed: i32, %s: f32)
    -> (!f, !f, !f, !f, !f, !f, !f) {
  %0 = linalg.fill ins(%s : f32) outs(%x : !f) -> !f
  %1 = linalg.copy ins(%m : !i) outs(%x : !f) -> !f
  %2 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%m : !i) outs(%x : !f) -> !f
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [#mn, #nm, #mn]
      ins(%x, %t : !f, tensor<5x3xf32>) outs(%x : !f) -> !f
  %4 = linalg.contract indexing_maps = [#km, #nk, #sums]
      ins(%t, %u : tensor<5x3xf32>, tensor<5x5xi8>) outs(%x : !f) -> !f
  %5 = linalg.matmul indexing_maps = [#km, #nk, #sums] {cast = #linalg.type_fn<cast_unsigned>}
      ins(%t, %u : tensor<5x3xf32>, tensor<5x5xi8>) outs(%x : !f) -> !f
  %low = arith.constant -2.0 : f64
  %high = arith.constant 7.0 : f64
  %6 = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%x : !f) -> !f
  return %0, %1, %2, %3, %4, %5, %6 : !f, !f, !f, !f, !f, !f, !f
}
