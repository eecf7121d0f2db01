tt.func public @main(%out: !tt.ptr<i32>, %rows: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%a = %c0) -> (i32) : i32 {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> (i32) : i32 {
      %m = arith.addi %b, %c1 : i32
      scf.yield %m : i32
    }
    scf.yield %s : i32
  } {tt.flatten}
  tt.store %out, %r : !tt.ptr<i32>
  tt.return
}
