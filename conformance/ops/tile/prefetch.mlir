// A prefetch changes nothing, and may name any address.
// RUN: python -c "import numpy; numpy.save('%t.npy', numpy.array([5, 7], 'int32'))"
// RUN: tilecheck run %s --arg %t.npy --out %t.out
// RUN: python -c "import numpy; assert numpy.load('%t.out/arg0.npy').tolist() == [5, 7]"
// RUN: tilecheck diff %s --arg %t.npy --on cpu
func.func @anywhere(%p: !tt.ptr<i32>) {
  %far = arith.constant 1000000000 : index
  %poison = ub.poison : index
  tile.prefetch %p[%far] rows 4 stride %far length 32 : !tt.ptr<i32>
  tile.prefetch %p[%poison] rows 1 stride %poison length 1 : !tt.ptr<i32>
  return
}
