// Every mode, with an offset that differs from lane to lane and is sometimes outside the warp.
func.func @shuffles(%in: memref<64xf64>, %out: memref<64x4xf64>) attributes {tile.threads = 64} {
  %t = gpu.thread_id x
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %two = arith.constant 2 : i32
  %range = arith.constant 37 : i32
  %width = arith.constant 32 : i32
  %thread = arith.index_cast %t : index to i32
  %spread = arith.muli %thread, %seven : i32
  %wrapped = arith.remui %spread, %range : i32
  %offset = arith.subi %wrapped, %two : i32
  %x = memref.load %in[%t] : memref<64xf64>
  %a, %has_a = gpu.shuffle xor %x, %offset, %width : f64
  %b, %has_b = gpu.shuffle up %x, %offset, %width : f64
  %c, %has_c = gpu.shuffle down %x, %offset, %width : f64
  %d, %has_d = gpu.shuffle idx %x, %offset, %width : f64
  %values = vector.from_elements %a, %b, %c, %d : vector<4xf64>
  %valid = vector.from_elements %has_a, %has_b, %has_c, %has_d : vector<4xi1>
  %row = arith.muli %t, %c4 : index
  tile.store %values, %out[%row] strides [1] mask %valid : vector<4xf64>, memref<64x4xf64>
  return
}
