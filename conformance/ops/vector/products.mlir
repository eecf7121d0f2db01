// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main

!pair = vector<2xf32>
!square = vector<2x2xf32>
#turned = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
#dot = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]

func.func @main() -> (!square, !square, i32, i32, !square, !pair, !pair) {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !square
  %b = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : vector<2x2xf16>
  %half_a = arith.truncf %a : !square to vector<2x2xf16>
  // a * b is [[19, 22], [43, 50]]. Its transpose is added to a.
  // CHECK: result0 = [20, 45, 25, 54]
  %whole = vector.contract #turned %half_a, %b, %a : vector<2x2xf16>, vector<2x2xf16> into !square
  // Only i = 0 and k = 0 take part: 1 * 5 and 1 * 6.
  // CHECK: result1 = [6, 2, 9, 4]
  %mask = vector.constant_mask [1, 2, 1] : vector<2x2x2xi1>
  %part = vector.mask %mask {
    vector.contract #turned %half_a, %b, %a : vector<2x2xf16>, vector<2x2xf16> into !square
  } : vector<2x2x2xi1> -> !square
  // The factors widen before they multiply.
  // CHECK: result2 = [20001]
  // CHECK: result3 = [10000]
  %bytes = arith.constant dense<[100, -100]> : vector<2xi8>
  %one = arith.constant 1 : i32
  %sum = vector.contract {indexing_maps = #dot, iterator_types = ["reduction"]} %bytes, %bytes, %one
      : vector<2xi8>, vector<2xi8> into i32
  %most = vector.contract {indexing_maps = #dot, iterator_types = ["reduction"], kind = #vector.kind<maxsi>}
      %bytes, %bytes, %one : vector<2xi8>, vector<2xi8> into i32
  // CHECK: result4 = [11, 22, 23, 44]
  %x = arith.constant dense<[1.0, 2.0]> : !pair
  %y = arith.constant dense<[10.0, 20.0]> : !pair
  %outer = vector.outerproduct %x, %y, %a : !pair, !pair
  // CHECK: result5 = [10, 16]
  %eight = arith.constant 8.0 : f32
  %floor = arith.constant dense<10.0> : !pair
  %scaled = vector.outerproduct %x, %eight, %floor {kind = #vector.kind<maximumf>} : !pair, f32
  // 4097 * 4097 is 16785409, which f32 cannot hold: an unfused product would leave 0.
  // CHECK: result6 = [1, 1]
  %root = arith.constant dense<4097.0> : !pair
  %nearly = arith.constant dense<-16785408.0> : !pair
  %fused = vector.fma %root, %root, %nearly : !pair
  return %whole, %part, %sum, %most, %outer, %scaled, %fused : !square, !square, i32, i32, !square, !pair, !pair
}
