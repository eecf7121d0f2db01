func.func @scale(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %scaled = arith.muli %x, %eight : i32
  return %scaled : i32
}
