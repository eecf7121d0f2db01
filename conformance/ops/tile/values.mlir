// Each case runs on the interpreter and, compiled, on the CPU.
// DEFINE: %{entry} =
// DEFINE: %{check} = tilecheck run %s --entry %{entry} | FileCheck %s --check-prefix=%{entry} && \
// DEFINE:            tilecheck run %s --entry %{entry} --on cpu | FileCheck %s --check-prefix=%{entry}

// REDEFINE: %{entry} = shuffles
// RUN: %{check}
// shuffles: result0 = [0, 0, 0, 1, 1, 1]
// shuffles: result1 = [1, 4, 2, 5, 3, 6]
// shuffles: result2 = [1, 3, 5, 2, 4, 6]
// shuffles: result3 = [4, 6]
// shuffles: result4 = [4, 2, 6, 4, 5, 6]
// shuffles: result5 = [3, 1, 5, 5]
// shuffles: result6 = [4, 6, 4, 6]
// shuffles: result7 = [5]
func.func @shuffles() -> (vector<2x3xi32>, vector<3x2xi32>, vector<2x3xi32>, vector<1x2xi32>, vector<2x3xi32>,
                          vector<2x2xi32>, vector<2x2xi32>, i32) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %c1 = arith.constant 1 : index
  %rows = tile.iota 0 : vector<2x3xi32>
  %turned = tile.transpose %x [1, 0] : vector<2x3xi32> -> vector<3x2xi32>
  %pairs = tile.reshape %x : vector<2x3xi32> -> vector<3x2xi32>
  %split = tile.transpose %pairs [1, 0] : vector<3x2xi32> -> vector<2x3xi32>
  %part = tile.slice %x [%c1, 0] steps [1, 2] : vector<2x3xi32> -> vector<1x2xi32>
  %changed = tile.insert %part into %x [0, 0] steps [1, 2] : vector<1x2xi32> into vector<2x3xi32>
  %indices = arith.constant dense<[[2, 0], [1, 1]]> : vector<2x2xi16>
  %taken = tile.take %x[%indices] axis 1 : vector<2x3xi32>, vector<2x2xi16> -> vector<2x2xi32>
  %repeated = tile.broadcast %part : vector<1x2xi32> -> vector<2x2xi32>
  %lane = tile.slice %x [1, %c1] : vector<2x3xi32> -> i32
  return %rows, %turned, %split, %part, %changed, %taken, %repeated, %lane : vector<2x3xi32>, vector<3x2xi32>,
      vector<2x3xi32>, vector<1x2xi32>, vector<2x3xi32>, vector<2x2xi32>, vector<2x2xi32>, i32
}

// With tf32, 1 + 2^-11 counts as 1.
// REDEFINE: %{entry} = dots
// RUN: %{check}
// dots: result0 = [-16255, 130, 16, 8]
// dots: result1 = [2048]
// dots: result2 = [2049]
func.func @dots() -> (tensor<2x2xi32>, tensor<1x1xf32>, tensor<1x1xf32>) {
  %a = arith.constant dense<[[-128, 1], [0, 3]]> : tensor<2x2xi8>
  %b = arith.constant dense<[[127, -1], [0, 1]]> : tensor<2x2xi8>
  %c = arith.constant dense<[[1, 1], [16, 5]]> : tensor<2x2xi32>
  %ints = tile.dot %a, %b, %c : tensor<2x2xi8>, tensor<2x2xi8> -> tensor<2x2xi32>
  %x = arith.constant dense<1.00048828125> : tensor<1x1xf32>
  %y = arith.constant dense<2048.0> : tensor<1x1xf32>
  %zero = arith.constant dense<0.0> : tensor<1x1xf32>
  %cut = tile.dot %x, %y, %zero tf32 : tensor<1x1xf32>, tensor<1x1xf32> -> tensor<1x1xf32>
  %whole = tile.dot %x, %y, %zero : tensor<1x1xf32>, tensor<1x1xf32> -> tensor<1x1xf32>
  return %ints, %cut, %whole : tensor<2x2xi32>, tensor<1x1xf32>, tensor<1x1xf32>
}

// The scan appends digits, so it shows the order of its operands.
// REDEFINE: %{entry} = folds
// RUN: %{check}
// folds: result0 = [4950]
// folds: result1 = [5, 7, 9]
// folds: result2 = [1, 12, 123, 4, 45, 456]
// folds: result3 = [41, 52, 63, 4, 5, 6]
func.func @folds() -> (i32, tensor<3xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %c10 = arith.constant 10 : i32
  %hundred = tile.iota 0 : tensor<100xi32>
  %total = tile.reduce %hundred axis 0 : (tensor<100xi32>) -> i32 {
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    tile.yield %s : i32
  }
  %columns = tile.reduce %x axis 0 : (tensor<2x3xi32>) -> tensor<3xi32> {
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    tile.yield %s : i32
  }
  %forward = tile.scan %x axis 1 : (tensor<2x3xi32>) -> tensor<2x3xi32> {
  ^bb0(%a: i32, %b: i32):
    %shifted = arith.muli %a, %c10 : i32
    %s = arith.addi %shifted, %b : i32
    tile.yield %s : i32
  }
  %backward = tile.scan %x axis 0 reverse : (tensor<2x3xi32>) -> tensor<2x3xi32> {
  ^bb0(%a: i32, %b: i32):
    %shifted = arith.muli %a, %c10 : i32
    %s = arith.addi %shifted, %b : i32
    tile.yield %s : i32
  }
  return %total, %columns, %forward, %backward : i32, tensor<3xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

// REDEFINE: %{entry} = floats
// RUN: %{check}
// floats: result0 = [2, 448, -448, nan]
// floats: result1 = [1.875, 448, nan, nan]
// floats: result2 = [-0, 0.84147096, nan]
// floats: result3 = [1, 0.5403023, nan]
func.func @floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<3xf32>, tensor<3xf32>) {
  %x = arith.constant dense<[1.99, 1000.0, 0xFF800000, 0x7FC00000]> : tensor<4xf32>
  %clamped = tile.convert %x saturate : tensor<4xf32> to tensor<4xf8E4M3FN>
  %cut = tile.convert %x toward_zero : tensor<4xf32> to tensor<4xf8E4M3FN>
  %wide_clamped = tile.convert %clamped : tensor<4xf8E4M3FN> to tensor<4xf32>
  %wide_cut = tile.convert %cut : tensor<4xf8E4M3FN> to tensor<4xf32>
  %angles = arith.constant dense<[-0.0, 1.0, 0x7F800000]> : tensor<3xf32>
  %sin = tile.sin %angles : tensor<3xf32>
  %cos = tile.cos %angles : tensor<3xf32>
  return %wide_clamped, %wide_cut, %sin, %cos : tensor<4xf32>, tensor<4xf32>, tensor<3xf32>, tensor<3xf32>
}

// Tiles that swap places on each trip, and cross a branch, a while loop and blocks.
// REDEFINE: %{entry} = carried
// RUN: %{check}
// carried: result0 = [8, 13]
// carried: result1 = [52, 84]
func.func @carried() -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c50 = arith.constant 50 : i32
  %first = tile.iota 0 : tensor<2xi32>
  %second = arith.constant dense<1> : tensor<2xi32>
  %fibonacci:2 = scf.for %i = %c0 to %c6 step %c1 iter_args(%a = %first, %b = %second) -> (tensor<2xi32>, tensor<2xi32>) {
    %sum = arith.addi %a, %b : tensor<2xi32>
    scf.yield %b, %sum : tensor<2xi32>, tensor<2xi32>
  }
  %large = scf.while (%t = %fibonacci#1) : (tensor<2xi32>) -> tensor<2xi32> {
    %lane = tile.slice %t [0] : tensor<2xi32> -> i32
    %is_small = arith.cmpi slt, %lane, %c50 : i32
    scf.condition(%is_small) %t : tensor<2xi32>
  } do {
  ^bb0(%t: tensor<2xi32>):
    %twice = arith.addi %t, %t : tensor<2xi32>
    scf.yield %twice : tensor<2xi32>
  }
  %lane = tile.slice %large [0] : tensor<2xi32> -> i32
  %is_large = arith.cmpi sgt, %lane, %c50 : i32
  %chosen = scf.if %is_large -> tensor<2xi32> {
    scf.yield %large : tensor<2xi32>
  } else {
    scf.yield %first : tensor<2xi32>
  }
  cf.cond_br %is_large, ^end(%chosen : tensor<2xi32>), ^other
^other:
  cf.br ^end(%second : tensor<2xi32>)
^end(%result: tensor<2xi32>):
  return %fibonacci#0, %result : tensor<2xi32>, tensor<2xi32>
}

// RUN: not tilecheck run %s --entry slice_outside --arg 2 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: undefined (out-of-bounds): tile.slice
func.func @slice_outside(%i: index) -> tensor<3xi32> {
  %x = tile.iota 0 : tensor<4xi32>
  %part = tile.slice %x [%i] : tensor<4xi32> -> tensor<3xi32>
  return %part : tensor<3xi32>
}

// RUN: not tilecheck run %s --entry take_outside 2>&1 | FileCheck %s --check-prefix=POISON
// POISON: undefined (poison)
func.func @take_outside() -> tensor<5xi32> {
  %x = tile.iota 0 : tensor<4xi32>
  %indices = tile.iota 0 : tensor<5xi32>
  %taken = tile.take %x[%indices] axis 0 : tensor<4xi32>, tensor<5xi32> -> tensor<5xi32>
  return %taken : tensor<5xi32>
}
