func.func @main(%selector: index) -> i32 {
  %result = scf.index_switch %selector -> i32
  case 1 {
    %one = arith.constant 1 : i32
    scf.yield %one : i32
  }
  default {
    %zero = arith.constant 0 : i32
    scf.yield %zero : i32
  }
  return %result : i32
}
