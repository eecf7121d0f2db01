// Each line that starts with `// OP` is put into a function, which must be refused with the message under it.
// RUN: sed -n 's|^// OP ||p' %s | while read -r op; do \
// RUN:   sed "s|^  return|$op\n&|" %s | not tilecheck opt - 2>&1 || exit 1; \
// RUN: done | FileCheck %s

!w = !dist.tensor<2x3xf32>
!open = !dist.tensor<?xf32>

func.func private @task(!w)
func.func private @host(!w) attributes {dist.kind = "host"}

func.func @main(%w: !w, %open: !open, %d: !dist.domain, %i: index) attributes {dist.kind = "orchestration"} {
  return
}

// OP dist.allreduce addf %open : !open
// CHECK: needs a window of numbers with a fixed shape
// OP dist.allreduce addi %w : !w
// CHECK: cannot apply addi to f32
// OP dist.allgather %w into %w : !w, !w
// CHECK: needs each row of its target to be like its source
// OP dist.reduce_scatter addf %w into %w : !w, !w
// CHECK: needs each row of its source to be like its target
// OP dist.barrier in %d
// CHECK: can name a domain only in a host function
// OP dist.wait %i signal 16
// CHECK: needs a signal from 0 to 15
// OP %0 = dist.get %w [0] : !w -> tensor<3xf32>
// CHECK: has 1 offsets, not 2
// OP %0 = dist.get %w [0, 0] : !w -> tensor<3xi32>
// CHECK: needs a window that holds i32
// OP %0 = dist.get %w [0, 0] : !w -> tensor<?xf32>
// CHECK: needs a fixed shape
// OP %0 = dist.get %w [0, 0] : !w -> tensor<1x1x3xf32>
// CHECK: cannot move more dimensions than its window has
// OP %0 = dist.remote_load %w[%i] strides [1] : !w -> tensor<4xf32, #tile.space<vector, 8>>
// CHECK: has a tile that does not fit its space
// OP %0 = dist.pointer %w : !w -> !tt.ptr<i32>
// CHECK: needs a pointer to the window's element type
// OP dist.submit @task(%w) ["up"] : (!w) -> ()
// CHECK: needs "in", "out" or "inout" for each of its 1 arguments
// OP dist.submit @host(%w) ["in"] : (!w) -> ()
// CHECK: needs @host to be a kernel or a wrapper with no results
