// Each broken pass stands between sound ones, and is blamed with the right kind of finding under any schedule.
// DEFINE: %{blame} = blame() { for seed in 0 1 2 3; do \
// DEFINE:   not broken_tilecheck diff %s --ranks 3 --schedule $seed --entry $1 --passes "$2,$3,dce" > %t && \
// DEFINE:   FileCheck %s --input-file %t -DPASS=$3 "-DKIND=$4" || return 1; done; }; blame
// CHECK: {{^pass [0-9]+ of [0-9]+}}, [[PASS]]: [[KIND]]{{$}}

// RUN: %{blame} shift 'lower-tensor-collectives' drop-wait 'undefined (race)'
// RUN: %{blame} shift 'lower-tensor-collectives' drop-notify 'undefined (deadlock)'
// RUN: %{blame} shift 'cse' skip-barrier 'undefined (race)'
// RUN: %{blame} gather 'lower-tensor-collectives' wrong-peer 'differs'
// RUN: %{blame} gather 'lower-tensor-collectives' missing-peer 'undefined (out-of-bounds)'
// RUN: %{blame} two_rows 'lower-tensor-collectives,bufferize,stage-transfers' reuse-staging-tile 'differs'
// RUN: %{blame} task 'materialize-contexts' swap-contexts 'undefined (context)'
// RUN: %{blame} spread 'cse' wrong-root 'undefined (collective)'
// RUN: %{blame} task 'materialize-contexts' wrong-direction 'undefined (direction)'
// RUN: %{blame} sum 'lower-composites{capacity=16}' ignore-ragged-end 'undefined (out-of-bounds)'
// RUN: %{blame} pair 'materialize-domain-scopes' forget-domain 'differs'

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
