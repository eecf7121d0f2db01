module {
  tt.func public @main(%arg0: !tt.ptr<i32>, %arg1: i32, %arg2: i32) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.subi %arg2, %arg1 : i32
    %c1_i32_0 = arith.constant 1 : i32
    %1 = arith.subi %c1_i32, %c1_i32_0 : i32
    %2 = arith.addi %0, %1 : i32
    %3 = arith.divui %2, %c1_i32 : i32
    %c2_i32 = arith.constant 2 : i32
    %4 = arith.remsi %3, %c2_i32 : i32
    %5 = arith.subi %3, %4 : i32
    %6 = arith.muli %5, %c1_i32 : i32
    %7 = arith.addi %arg1, %6 : i32
    %8 = arith.muli %c1_i32, %c2_i32 : i32
    %9 = scf.for %arg3 = %arg1 to %7 step %8 iter_args(%arg4 = %c0_i32) -> (i32)  : i32 {
      %11 = arith.addi %arg4, %c1_i32 : i32
      %12 = arith.addi %11, %c1_i32 : i32
      scf.yield %12 : i32
    }
    %10 = scf.for %arg3 = %7 to %arg2 step %c1_i32 iter_args(%arg4 = %9) -> (i32)  : i32 {
      %11 = arith.addi %arg4, %c1_i32 : i32
      scf.yield %11 : i32
    } {tt.num_stages = 1 : i32}
    tt.store %arg0, %10 : !tt.ptr<i32>
    tt.return
  }
}
