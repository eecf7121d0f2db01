// The ranks hold columns 1 to 5 of a periodic field. Each fills its neighbours' halos, then adds left and right.
func.func @halo(%field: !dist.tensor<9x7xf32>) -> tensor<9x5xf32> {
  %one = arith.constant 1 : index
  %rank = dist.rank
  %size = dist.size
  %after = arith.addi %rank, %one : index
  %right = arith.remui %after, %size : index
  %around = arith.addi %rank, %size : index
  %before = arith.subi %around, %one : index
  %left = arith.remui %before, %size : index
  %first = dist.get %field [0, 1] : !dist.tensor<9x7xf32> -> tensor<9x1xf32>
  %last = dist.get %field [0, 5] : !dist.tensor<9x7xf32> -> tensor<9x1xf32>
  dist.put %first, %field [0, 6] to %left : tensor<9x1xf32>, !dist.tensor<9x7xf32>
  dist.notify %left signal 0
  dist.put %last, %field [0, 0] to %right : tensor<9x1xf32>, !dist.tensor<9x7xf32>
  dist.notify %right signal 1
  dist.wait %right signal 0
  dist.wait %left signal 1
  %west = dist.get %field [0, 0] : !dist.tensor<9x7xf32> -> tensor<9x5xf32>
  %east = dist.get %field [0, 2] : !dist.tensor<9x7xf32> -> tensor<9x5xf32>
  %sum = arith.addf %west, %east : tensor<9x5xf32>
  return %sum : tensor<9x5xf32>
}
