func.func @area(%width: i32, %height: i32) -> i32 {
  %area = arith.muli %width, %height : i32
  return %area : i32
}

func.func @distance(%from: i32, %to: i32) -> i32 {
  %distance = arith.subi %to, %from : i32
  return %distance : i32
}
