// RUN: tilecheck opt %s | tilecheck opt - | FileCheck %s

func.func @memory(%p: !tt.ptr<f32>, %m: memref<?xf32>, %n: index, %f: f32, %k: tensor<4x8xi1>, %rows: tensor<4x1xi32>,
                  %ps: vector<4x!tt.ptr<f32>>) {
  // CHECK: tile.load %{{.*}}[%{{.*}}] strides [%{{.*}}, 1] valid [%{{.*}}, 8] mask %{{.*}} fill %{{.*}} volatile : !tt.ptr<f32> -> tensor<4x8xf32>
  %a = tile.load %p[%n] strides [%n, 1] valid [%n, 8] mask %k fill %f volatile : !tt.ptr<f32> -> tensor<4x8xf32>
  // CHECK: tile.load %{{[a-z0-9]*}} : memref<?xf32> -> f32
  %b = tile.load %m : memref<?xf32> -> f32
  // CHECK: tile.store %{{.*}}, %{{.*}} strides [8, 1] : tensor<4x8xf32>, memref<?xf32>
  tile.store %a, %m strides [8, 1] : tensor<4x8xf32>, memref<?xf32>
  // CHECK: tile.gather %{{.*}} strides [0, 1] : !tt.ptr<f32>, tensor<4x1xi32> -> tensor<4x8xf32, #tile.space<local, 128>>
  %c = tile.gather %p[%rows] strides [0, 1] : !tt.ptr<f32>, tensor<4x1xi32> -> tensor<4x8xf32, #tile.space<local, 128>>
  %d = tile.gather %ps : vector<4x!tt.ptr<f32>> -> vector<4xf32>
  // CHECK: tile.scatter %{{.*}}, %{{.*}} : vector<4xf32>, vector<4x!tt.ptr<f32>>
  tile.scatter %d, %ps : vector<4xf32>, vector<4x!tt.ptr<f32>>
  // CHECK: tile.atomic addf %{{.*}}, %{{.*}} : !tt.ptr<f32>
  %e = tile.atomic addf %p, %f : !tt.ptr<f32>
  %g = tile.compare_exchange %p, %e, %f : !tt.ptr<f32>
  return
}

func.func @values(%x: tensor<4x8xf32>, %n: index, %c: tensor<4x4xf32>) {
  %i = tile.iota 1 : tensor<4x8xi32>
  // CHECK: tile.transpose %{{.*}} [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
  %t = tile.transpose %x [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
  // CHECK: tile.slice %{{.*}} [%{{.*}}, 0] steps [1, 2] : tensor<4x8xf32> -> tensor<1x4xf32>
  %s = tile.slice %x [%n, 0] steps [1, 2] : tensor<4x8xf32> -> tensor<1x4xf32>
  %u = tile.insert %s into %x [0, 4] : tensor<1x4xf32> into tensor<4x8xf32>
  %v = tile.take %x[%i] axis 1 : tensor<4x8xf32>, tensor<4x8xi32> -> tensor<4x8xf32>
  // CHECK: tile.dot %{{.*}} tf32 : tensor<4x8xf32>, tensor<8x4xf32> -> tensor<4x4xf32>
  %d = tile.dot %x, %t, %c tf32 : tensor<4x8xf32>, tensor<8x4xf32> -> tensor<4x4xf32>
  // CHECK: tile.scan %{{.*}} axis 1 reverse : (tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = tile.scan %x axis 1 reverse : (tensor<4x8xf32>) -> tensor<4x8xf32> {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tile.yield %sum : f32
  }
  // CHECK: tile.convert %{{.*}} saturate : tensor<4x8xf32> to tensor<4x8xf8E5M2>
  %h = tile.convert %x saturate : tensor<4x8xf32> to tensor<4x8xf8E5M2>
  return
}
