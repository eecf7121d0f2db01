// RUN: not tilecheck opt %s --passes bufferize 2>&1 | FileCheck %s

// CHECK: bufferize_limits.mlir:[[@LINE+2]]:3: {{.*}}needs a copy of a tensor whose rank is unknown
func.func @main(%t: tensor<*xf32>) -> tensor<*xf32> {
  return %t : tensor<*xf32>
}
