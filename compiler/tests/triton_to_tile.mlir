// RUN: tilecheck opt %s --passes triton-to-tile | FileCheck %s --implicit-check-not=gpu.barrier
// RUN: tilecheck diff %s --entry kernel --on cpu

// CHECK-LABEL: func.func public @kernel
tt.func public @kernel(%x: !tt.ptr<f32>, %y: !tt.ptr<f8E5M2>, %count: !tt.ptr<i32>, %n: i32) {
  // CHECK: tile.iota 0
  // CHECK: arith.constant dense<4>
  %lanes = tt.make_range {start = 4 : i32, end = 12 : i32} : tensor<8xi32>
  %limit = tt.splat %n : i32 -> tensor<8xi32>
  %mask = arith.cmpi slt, %lanes, %limit : tensor<8xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
  %from = tt.addptr %xs, %lanes : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
  %ones = arith.constant dense<1.0> : tensor<8xf32>
  // CHECK: tile.gather %{{.*}} mask %{{.*}} fill %
  %filled = tt.load %from, %mask, %ones : tensor<8x!tt.ptr<f32>>
  // CHECK: %[[LOADED:.*]] = tile.gather %{{[0-9]+}} mask %[[MASK:[0-9]+]] :
  // CHECK-NEXT: arith.select %[[MASK]], %[[LOADED]]
  %varied = arith.sitofp %lanes : tensor<8xi32> to tensor<8xf32>
  %blended = tt.load %from, %mask, %varied : tensor<8x!tt.ptr<f32>>
  // CHECK: arith.maximumf
  // CHECK-NEXT: arith.minimumf
  %clamped = tt.clampf %filled, %ones, %varied, propagateNan = all : tensor<8xf32>
  %sum = arith.addf %clamped, %blended : tensor<8xf32>
  // CHECK: tile.convert %{{.*}} toward_zero saturate
  %small = tt.fp_to_fp %sum, rounding = rtz : tensor<8xf32> -> tensor<8xf8E5M2>
  %ys = tt.splat %y : !tt.ptr<f8E5M2> -> tensor<8x!tt.ptr<f8E5M2>>
  %to = tt.addptr %ys, %lanes : tensor<8x!tt.ptr<f8E5M2>>, tensor<8xi32>
  gpu.barrier
  // CHECK: tile.scatter
  tt.store %to, %small : tensor<8x!tt.ptr<f8E5M2>>
  // CHECK: arith.mului_extended
  // CHECK-NEXT: tile.atomic maxui
  %high = tt.mulhiui %n, %n : i32
  %old = tt.atomic_rmw umax, relaxed, gpu, %count, %high : (!tt.ptr<i32>, i32) -> i32
  // CHECK: tile.reduce
  // CHECK: cf.assert %{{.*}}, "a lane is 0"
  tt.assert %lanes, "a lane is 0" : tensor<8xi32>
  tt.return
}
