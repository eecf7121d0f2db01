func.func @broadcast(%from_first: !dist.tensor<2x3x5xf16>, %from_last: !dist.tensor<301xi8>) {
  %first = arith.constant 0 : index
  %one = arith.constant 1 : index
  %size = dist.size
  %last = arith.subi %size, %one : index
  dist.broadcast %from_first root %first : !dist.tensor<2x3x5xf16>
  dist.broadcast %from_last root %last : !dist.tensor<301xi8>
  return
}
