// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main

!pair = vector<2xi8>
!square = vector<2x2xi8>

func.func @main() -> (vector<2x2x2xi8>, !pair, vector<3x1x2xi8>, vector<3x2xi8>, vector<4xi8>, !pair, vector<2x1xi16>,
                      vector<4xi8>, vector<2x3xi1>, vector<2x3xi1>, vector<3xindex>) {
  %square = arith.constant dense<[[1, 2], [3, 4]]> : !square
  %pair = arith.constant dense<[5, 6]> : !pair
  // CHECK: result0 = [5, 5, 6, 6, 5, 5, 6, 6]
  %column = vector.shape_cast %pair : !pair to vector<2x1xi8>
  %stretched = vector.broadcast %column : vector<2x1xi8> to vector<2x2x2xi8>
  // CHECK: result1 = [7, 7]
  %seven = arith.constant 7 : i8
  %sevens = vector.splat %seven : !pair
  // CHECK: result2 = [1, 4, 2, 5, 3, 6]
  %box = arith.constant dense<[[[1, 2, 3], [4, 5, 6]]]> : vector<1x2x3xi8>
  %turned = vector.transpose %box, [2, 0, 1] : vector<1x2x3xi8> to vector<3x1x2xi8>
  // CHECK: result3 = [5, 6, 3, 4, 1, 2]
  %row = vector.shape_cast %pair : !pair to vector<1x2xi8>
  %shuffled = vector.shuffle %square, %row [2, 1, 0] : !square, vector<1x2xi8>
  // CHECK: result4 = [5, 7, 6, 7]
  %woven = vector.interleave %pair, %sevens : !pair -> vector<4xi8>
  // CHECK: result5 = [5, 6]
  %even, %odd = vector.deinterleave %woven : vector<4xi8> -> !pair
  // CHECK: result6 = [513, 1027]
  %wide = vector.bitcast %square : !square to vector<2x1xi16>
  // The float 1 is 0x3F800000.
  // CHECK: result7 = [0, 0, -128, 63]
  %float = arith.constant dense<1.0> : vector<1xf32>
  %bytes = vector.bitcast %float : vector<1xf32> to vector<4xi8>
  // CHECK: result8 = [1, 1, 0, 0, 0, 0]
  %fixed = vector.constant_mask [1, 2] : vector<2x3xi1>
  // CHECK: result9 = [1, 0, 0, 1, 0, 0]
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %made = vector.create_mask %nine, %one : vector<2x3xi1>
  // CHECK: result10 = [0, 1, 2]
  %steps = vector.step : vector<3xindex>
  return %stretched, %sevens, %turned, %shuffled, %woven, %even, %wide, %bytes, %fixed, %made, %steps
      : vector<2x2x2xi8>, !pair, vector<3x1x2xi8>, vector<3x2xi8>, vector<4xi8>, !pair, vector<2x1xi16>, vector<4xi8>,
        vector<2x3xi1>, vector<2x3xi1>, vector<3xindex>
}
