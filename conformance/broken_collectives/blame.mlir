// Each broken pass stands among sound ones, and is blamed with the right kind of finding.
// DEFINE: %{entry} =
// DEFINE: %{diff} = not broken_tilecheck diff %s --ranks 3 --entry %{entry} --passes

!row = !dist.tensor<5xf32>
!rows = !dist.tensor<3x5xf32>

func.func @shift(%w: !row, %x: tensor<5xf32>) -> tensor<5xf32> {
  %one = arith.constant 1 : index
  %rank = dist.rank
  %size = dist.size
  %after = arith.addi %rank, %one : index
  %next = arith.remui %after, %size : index
  dist.put %x, %w [0] : tensor<5xf32>, !row
  dist.barrier
  %y = dist.get %w [0] from %next : !row -> tensor<5xf32>
  return %y : tensor<5xf32>
}

func.func @gather(%s: !row, %t: !rows) {
  dist.allgather %s into %t : !row, !rows
  return
}

func.func @two_rows(%w: !rows) -> (tensor<5xf32>, tensor<5xf32>) {
  %first = arith.constant 0 : index
  %a = dist.get %w [0, 0] from %first : !rows -> tensor<5xf32>
  %b = dist.get %w [1, 0] from %first : !rows -> tensor<5xf32>
  return %a, %b : tensor<5xf32>, tensor<5xf32>
}

func.func @spread(%w: !row) {
  %first = arith.constant 0 : index
  dist.broadcast %w root %first : !row
  return
}

func.func @sum(%w: !row) {
  dist.allreduce addf %w : !row
  return
}

func.func private @copy(%from: !row, %to: !row) {
  %t = dist.get %from [0] : !row -> tensor<5xf32>
  dist.put %t, %to [0] : tensor<5xf32>, !row
  return
}

func.func @task(%from: !row, %to: !row) attributes {dist.kind = "orchestration"} {
  dist.submit @copy(%from, %to) ["in", "out"] : (!row, !row) -> ()
  return
}

func.func @pair(%w: !row) attributes {dist.kind = "host"} {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %pair = dist.domain first %one step %one count %two
  dist.allreduce addf %w in %pair : !row
  return
}
