// Each line that starts with `// OP` is put into a function, which must be refused with the message under it.
// RUN: sed -n 's|^// OP ||p' %s | while read -r op; do \
// RUN:   sed "s|^  return|$op\n&|" %s | not tilecheck opt - 2>&1 || exit 1; \
// RUN: done | FileCheck %s

!t = tensor<2x3xf32>
!m = memref<2x3xf32>

func.func @main(%t: !t, %m: !m, %i: index, %x: f32) {
  return
}

// OP %0 = tensor.extract %t[%i] : !t
// CHECK: {{error|unchecked}}: {{.*}}has 1 indices for rank 2

// OP %0 = tensor.empty(%i) : !t
// CHECK: {{error|unchecked}}: {{.*}}has 1 sizes for 0 dynamic axes

// OP %0 = tensor.from_elements %x : !t
// CHECK: {{error|unchecked}}: {{.*}}needs one operand for each element

// OP %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : !t to tensor<2xf32>
// CHECK: {{error|unchecked}}: {{.*}}has sizes that do not give tensor<2xf32>

// OP %0 = tensor.collapse_shape %t [[1, 0]] : !t into tensor<6xf32>
// CHECK: {{error|unchecked}}: {{.*}}needs 1 groups that list 2 axes in order

// OP %0 = tensor.collapse_shape %t [[0, 1]] : !t into tensor<7xf32>
// CHECK: {{error|unchecked}}: {{.*}}do not multiply up

// OP %0 = tensor.concat dim(2) %t : (!t) -> !t
// CHECK: {{error|unchecked}}: {{.*}}joins along an axis that it does not have

// OP %0 = memref.transpose %m (i, j) -> (i, i) : !m to !m
// CHECK: {{error|unchecked}}: {{.*}}needs a permutation of 2 axes

// OP %0 = memref.get_global @missing : !m
// CHECK: {{error|unchecked}}: {{.*}}uses @missing, which the module does not have

// OP %0 = memref.atomic_rmw addi %x, %m[%i, %i] : (f32, !m) -> f32
// CHECK: {{error|unchecked}}: {{.*}}has no kind 'addi' for f32

// OP memref.dma_start %m[%i], %m[%i, %i], %i, %m[%i, %i] : !m, !m, !m
// CHECK: {{error|unchecked}}: {{.*}}cannot have operand 2

// OP linalg.matmul ins(%m, %m : !m, !m) outs(%m : !m)
// CHECK: {{error|unchecked}}: {{.*}}needs axis 0 of operand 1 to have size 3, not 2

// OP linalg.matvec ins(%m, %m : !m, !m) outs(%m : !m)
// CHECK: {{error|unchecked}}: {{.*}}needs operand 1 to have rank 1

// OP linalg.add ins(%m : !m) outs(%m : !m)
// CHECK: {{error|unchecked}}: {{.*}}'linalg.add' does not take these operands

// OP linalg.contract ins(%m, %m : !m, !m) outs(%m : !m)
// CHECK: {{error|unchecked}}: {{.*}}needs 'indexing_maps' to list affine maps

// OP linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [0, 2]
// CHECK: {{error|unchecked}}: {{.*}}permutation

// OP linalg.copy ins(%t : !t) outs(%t : !t)
// CHECK: {{error|unchecked}}: {{.*}}results

// OP %0 = linalg.index 0 : index
// CHECK: {{error|unchecked}}: {{.*}}must stand in a structured op

// OP %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %t : !t -> !t
// CHECK: {{error|unchecked}}: {{.*}}packed side to have rank 3
