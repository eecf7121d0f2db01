module attributes {"ttg.num-ctas" = 1 : i32, "ttg.num-warps" = 4 : i32, ttg.target = "cuda:80", "ttg.threads-per-warp" = 32 : i32} {
  tt.func public @main(%arg0: !tt.ptr<i32>, %arg1: i32, %arg2: i32) {
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.cmpi eq, %arg2, %c0_i32 : i32
    %1 = scf.if %0 -> (i32) {
      scf.yield %c0_i32 : i32
    } else {
      %2 = arith.maxsi %arg2, %c1_i32 : i32
      %3 = arith.muli %arg1, %2 : i32
      %4 = scf.for %arg3 = %c0_i32 to %3 step %c1_i32 iter_args(%arg4 = %c0_i32) -> (i32)  : i32 {
        %5 = arith.addi %arg4, %c1_i32 : i32
        scf.yield %5 : i32
      }
      scf.yield %4 : i32
    }
    tt.store %arg0, %1 : !tt.ptr<i32>
    tt.return
  }
}
