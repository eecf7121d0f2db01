tt.func public @main(%out: !tt.ptr<i32>, %lb: i32, %ub: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lb to %ub step %c1 iter_args(%n = %c0) -> (i32) : i32 {
    %m = arith.addi %n, %c1 : i32
    scf.yield %m : i32
  } {tt.loop_unroll_factor = 2 : i32}
  tt.store %out, %r : !tt.ptr<i32>
  tt.return
}
