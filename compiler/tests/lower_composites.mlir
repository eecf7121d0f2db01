// RUN: tilecheck opt %s --passes 'lower-composites' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @single
// CHECK: arith.extf %{{.*}} : tensor<20xf32> to tensor<20xf64>
// CHECK: math.roundeven
// CHECK-NOT: {{tile.sin|math.sin}}
// CHECK: arith.truncf %{{.*}} : tensor<20xf64> to tensor<20xf32>
func.func @single(%x: tensor<20xf32>) -> tensor<20xf32> {
  %y = tile.sin %x : tensor<20xf32>
  return %y : tensor<20xf32>
}

// CHECK-LABEL: @double
// CHECK-NEXT: math.cos %{{.*}} : f64
func.func @double(%x: f64) -> f64 {
  %y = tile.cos %x : f64
  return %y : f64
}
