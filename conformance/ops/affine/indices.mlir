// RUN: tilecheck run %s --arg -7 --arg 3 | FileCheck %s
// RUN: tilecheck diff %s --arg -7 --arg 3
// RUN: not tilecheck run %s --arg -7 --arg 0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: undefined (division)

// CHECK: result0 = [2, -3, -2, -7, 10, -1, 1, 2, -7]
func.func @main(%x: index, %n: index) -> vector<9xindex> {
  %mod = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%x)[%n]
  %floor = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%x)
  %ceiling = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%x)
  %least = affine.min affine_map<(d0)[s0] -> (s0, d0, 4)>(%x)[%n]
  %most = affine.max affine_map<(d0)[s0] -> (d0, s0 - d0, 4)>(%x)[%n]
  %digits:3 = affine.delinearize_index %x into (4, %n) : index, index, index
  %joined = affine.linearize_index [%digits#0, %digits#1, %digits#2] by (9, 4, %n) : index
  %all = vector.from_elements %mod, %floor, %ceiling, %least, %most, %digits#0, %digits#1, %digits#2, %joined
      : vector<9xindex>
  return %all : vector<9xindex>
}
