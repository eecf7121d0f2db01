// RUN: tilecheck opt %s --passes expand-libdevice | FileCheck %s
// RUN: sed 's/__nv_tanhf/__nv_unheard_of/' %s | not tilecheck opt - --passes default --emit llvm 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: sed 's/__nv_tanhf/__nv_powf/' %s | not tilecheck opt - --passes expand-libdevice 2>&1 | FileCheck %s --check-prefix=MISUSED
// RUN: sed 's/__nv_tanhf/__nv_popc/' %s | not tilecheck opt - --passes default 2>&1 | FileCheck %s --check-prefix=MISUSED

// UNKNOWN: calls '__nv_unheard_of', which cannot be compiled
// MISUSED: error: {{.*}} calls '__nv_{{powf|popc}}' with the wrong types

// CHECK: math.tanh %{{.*}} : tensor<4xf32>
// CHECK: tile.libdevice "__nv_hypotf"
func.func @calls(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = tt.extern_elementwise %x {pure = true, symbol = "__nv_tanhf"} : (tensor<4xf32>) -> tensor<4xf32>
  %z = tt.extern_elementwise %x, %y {pure = true, symbol = "__nv_hypotf"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %z : tensor<4xf32>
}
