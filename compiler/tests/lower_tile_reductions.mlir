// RUN: tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles,lower-tile-reductions{lanes=4}' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @sum
// CHECK: scf.for
// CHECK: arith.addf {{.*}} : vector<4xf32>
// CHECK: arith.addf {{.*}} : vector<2xf32>
// CHECK: arith.addf {{.*}} : f32
// CHECK-NOT: tile.reduce
func.func @sum(%x: vector<64xf32>) -> f32 {
  %total = tile.reduce %x axis 0 : (vector<64xf32>) -> f32 {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    tile.yield %s : f32
  }
  return %total : f32
}

// Subtraction gives the interpreter's result only in the interpreter's order.
// CHECK-LABEL: @order
// CHECK: arith.subi {{.*}} : vector<4xi32>
func.func @order(%x: vector<3x11x21xi32>) -> vector<3x21xi32> {
  %r = tile.reduce %x axis 1 : (vector<3x11x21xi32>) -> vector<3x21xi32> {
  ^bb0(%a: i32, %b: i32):
    %s = arith.subi %a, %b : i32
    tile.yield %s : i32
  }
  return %r : vector<3x21xi32>
}

// A combiner with control flow takes one lane at a time.
// CHECK-LABEL: @branching
// CHECK: arith.cmpi sgt, {{.*}} : i32
// CHECK-NEXT: scf.if
func.func @branching(%x: vector<5x6xi32>) -> vector<5x6xi32> {
  %r = tile.scan %x axis 0 : (vector<5x6xi32>) -> vector<5x6xi32> {
  ^bb0(%a: i32, %b: i32):
    %is_larger = arith.cmpi sgt, %a, %b : i32
    %larger = scf.if %is_larger -> i32 {
      scf.yield %a : i32
    } else {
      scf.yield %b : i32
    }
    tile.yield %larger : i32
  }
  return %r : vector<5x6xi32>
}

// Several rounds at once, and then an odd number of positions, still keep that order.
func.func @long_order(%x: vector<2x2560xi32>, %y: vector<96x20xi32>) -> (vector<2xi32>, vector<20xi32>) {
  %rows = tile.reduce %x axis 1 : (vector<2x2560xi32>) -> vector<2xi32> {
  ^bb0(%a: i32, %b: i32):
    %twice = arith.addi %b, %b : i32
    %s = arith.xori %a, %twice : i32
    %t = arith.subi %s, %b : i32
    tile.yield %t : i32
  }
  %columns = tile.reduce %y axis 0 : (vector<96x20xi32>) -> vector<20xi32> {
  ^bb0(%a: i32, %b: i32):
    %twice = arith.addi %b, %b : i32
    %s = arith.xori %a, %twice : i32
    tile.yield %s : i32
  }
  return %rows, %columns : vector<2xi32>, vector<20xi32>
}
