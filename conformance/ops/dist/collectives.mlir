// Each collective on three ranks, in program order and under seeded schedules.
// RUN: tilecheck opt %s > %t && tilecheck opt %t | diff - %t
// DEFINE: %{entry} =
// DEFINE: %{run} = tilecheck run %s --entry %{entry} --ranks 3
// DEFINE: %{check} = %{run} | FileCheck %s --check-prefix=%{entry} && \
// DEFINE:            %{run} --schedules 5 | FileCheck %s --check-prefix=%{entry}

!row = !dist.tensor<2xi32>
!rows = !dist.tensor<4x2xi32>

// Rank r holds [r + 1, 10 * (r + 1)].
func.func private @number(%w: !row) {
  %rank = dist.rank
  %r = arith.index_cast %rank : index to i32
  %rs = tensor.splat %r : tensor<2xi32>
  %base = arith.constant dense<[1, 10]> : tensor<2xi32>
  %more = arith.muli %rs, %base : tensor<2xi32>
  %own = arith.addi %more, %base : tensor<2xi32>
  dist.put %own, %w [0] : tensor<2xi32>, !row
  return
}

// REDEFINE: %{entry} = allreduce
// RUN: %{check}
// allreduce: rank0/arg0 = [6, 60]
// allreduce: rank0/arg1 = [6, 6000]
// allreduce: rank0/arg2 = [3, 30]
// allreduce: rank1/arg0 = [6, 60]
// allreduce: rank2/arg0 = [6, 60]
func.func @allreduce(%sum: !row, %product: !row, %largest: !row) {
  call @number(%sum) : (!row) -> ()
  call @number(%product) : (!row) -> ()
  call @number(%largest) : (!row) -> ()
  dist.allreduce addi %sum : !row
  dist.allreduce muli %product : !row
  dist.allreduce maxsi %largest : !row
  return
}

// In f16, 2048 + 1 is a tie that rounds back to 2048, twice.
// REDEFINE: %{entry} = rounds_each_step
// RUN: %{check}
// rounds_each_step: rank0/arg0 = [2048]
// rounds_each_step: rank2/arg0 = [2048]
func.func @rounds_each_step(%w: !dist.tensor<1xf16>) {
  %c0 = arith.constant 0 : index
  %large = arith.constant dense<2048.0> : tensor<1xf16>
  %one = arith.constant dense<1.0> : tensor<1xf16>
  %rank = dist.rank
  %is_first = arith.cmpi eq, %rank, %c0 : index
  %own = arith.select %is_first, %large, %one : tensor<1xf16>
  dist.put %own, %w [0] : tensor<1xf16>, !dist.tensor<1xf16>
  dist.allreduce addf %w : !dist.tensor<1xf16>
  return
}

// REDEFINE: %{entry} = broadcast
// RUN: %{check}
// broadcast: rank0/arg0 = [2, 20]
// broadcast: rank1/arg0 = [2, 20]
// broadcast: rank2/arg0 = [2, 20]
func.func @broadcast(%w: !row) {
  %c1 = arith.constant 1 : index
  call @number(%w) : (!row) -> ()
  dist.broadcast %w root %c1 : !row
  return
}

// The fourth row has no member, and is left alone.
// REDEFINE: %{entry} = allgather
// RUN: %{check}
// allgather: rank0/arg1 = [1, 10, 2, 20, 3, 30, -1, -1]
// allgather: rank1/arg0 = [2, 20]
// allgather: rank2/arg1 = [1, 10, 2, 20, 3, 30, -1, -1]
func.func @allgather(%w: !row, %all: !rows) {
  %unset = arith.constant dense<-1> : tensor<4x2xi32>
  dist.put %unset, %all [0, 0] : tensor<4x2xi32>, !rows
  call @number(%w) : (!row) -> ()
  dist.allgather %w into %all : !row, !rows
  return
}

// Rank r holds r + 1 times the table, so the sum is six times it.
// REDEFINE: %{entry} = reduce_scatter
// RUN: %{check}
// reduce_scatter: rank0/arg1 = [6, 12]
// reduce_scatter: rank1/arg1 = [18, 24]
// reduce_scatter: rank2/arg1 = [30, 36]
func.func @reduce_scatter(%all: !rows, %w: !row) {
  %table = arith.constant dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>
  %rank = dist.rank
  %r = arith.index_cast %rank : index to i32
  %rs = tensor.splat %r : tensor<4x2xi32>
  %more = arith.muli %rs, %table : tensor<4x2xi32>
  %own = arith.addi %more, %table : tensor<4x2xi32>
  dist.put %own, %all [0, 0] : tensor<4x2xi32>, !rows
  dist.reduce_scatter addi %all into %w : !rows, !row
  return
}

// REDEFINE: %{entry} = barrier
// RUN: %{check}
// barrier: rank0/result0 = [3, 30]
// barrier: rank1/result0 = [3, 30]
func.func @barrier(%w: !row) -> tensor<2xi32> {
  %c2 = arith.constant 2 : index
  call @number(%w) : (!row) -> ()
  dist.barrier
  %last = dist.get %w [0] from %c2 : !row -> tensor<2xi32>
  return %last : tensor<2xi32>
}

// Ranks 0 and 2 are the members. Within the scope they are ranks 0 and 1 of 2.
// REDEFINE: %{entry} = domains
// RUN: %{check}
// domains: rank0/arg0 = [4, 40]
// domains: rank0/arg1 = [3, 30]
// domains: rank0/result0 = [0, 2]
// domains: rank1/arg0 = [2, 20]
// domains: rank1/arg1 = [2, 20]
// domains: rank1/result0 = [-1, -1]
// domains: rank2/arg0 = [4, 40]
// domains: rank2/arg1 = [3, 30]
// domains: rank2/result0 = [1, 2]
func.func @domains(%sum: !row, %copy: !row) -> memref<2xindex> attributes {dist.kind = "host"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %unset = arith.constant -1 : index
  %place = memref.alloc() : memref<2xindex>
  linalg.fill ins(%unset : index) outs(%place : memref<2xindex>)
  call @number(%sum) : (!row) -> ()
  call @number(%copy) : (!row) -> ()
  %even = dist.domain first %c0 step %c2 count %c2
  dist.allreduce addi %sum in %even : !row
  dist.domain_scope %even {
    %rank = dist.rank
    %size = dist.size
    memref.store %rank, %place[%c0] : memref<2xindex>
    memref.store %size, %place[%c1] : memref<2xindex>
    dist.broadcast %copy root %c1 : !row
    dist.end
  }
  return %place : memref<2xindex>
}

// The second member of the domain of ranks 1 and 2 is rank 2.
// REDEFINE: %{entry} = nested_domains
// RUN: %{check}
// nested_domains: rank1/arg0 = [2, 20]
// nested_domains: rank2/arg0 = [1, 10]
func.func @nested_domains(%w: !row) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  call @number(%w) : (!row) -> ()
  %upper = dist.domain first %c1 step %c1 count %c2
  dist.domain_scope %upper {
    %last = dist.domain first %c1 step %c1 count %c1
    dist.domain_scope %last {
      func.call @number(%w) : (!row) -> ()
    }
  }
  return
}
