// RUN: tilecheck opt %s | FileCheck %s
// RUN: tilecheck opt %s --locations | FileCheck %s --check-prefix=PLACES

#map = affine_map<(row, column)[size] -> (row * size - column, (row + 1) floordiv 2)>
#caller = loc("kernel.py":9:4)

func.func @constants() {
  // CHECK: arith.constant -1 : i8
  %a = arith.constant 255 : i8
  // CHECK: arith.constant 1.000000e-01 : f32
  %b = arith.constant 0.1 : f32
  // CHECK: arith.constant 3.3333333333333331e-01 : f64
  %c = arith.constant 0.333333333333333333 : f64
  // CHECK: arith.constant 0xFC00 : f16
  %d = arith.constant 0xFC00 : f16
  // CHECK: dense<[1.000000e+00, -2.000000e+00]> : tensor<2xbf16>
  %e = arith.constant dense<"0x803F00C0"> : tensor<2xbf16>
  // Booleans are packed, the first one lowest.
  // CHECK: dense<[true, false, true]> : tensor<3xi1>
  %f = arith.constant dense<"0x05"> : tensor<3xi1>
  // CHECK: dense<[7, 256]> : tensor<2xi16>
  %g = arith.constant dense_resource<table> : tensor<2xi16>
  // CHECK: "other.op"(%0) {map = affine_map<(d0, d1)[s0] -> (d0 * s0 - d1, (d0 + 1) floordiv 2)>, text = "a\22\0A"}
  // CHECK-SAME: (i8) -> !other.type<4 x memref<?xf32>>
  // PLACES: "other.op"{{.*}} loc(callsite("helper.py":3:8 at "kernel.py":9:4))
  %h = "other.op"(%a) <{text = "a\"\n"}> {map = #map} : (i8) -> !other.type<4 x memref<?xf32>> loc(#inlined)
  return
}

// What cannot be read is kept as it stands.
// CHECK: transform.named_sequence @script(%root: !transform.any_op) {
// CHECK-NEXT: transform.yield
transform.named_sequence @script(%root: !transform.any_op) {
  transform.yield
}

#inlined = loc(callsite("helper.py":3:8 at #caller))
{-# dialect_resources: { builtin: { table: "0x0200000007000001" } } #-}
