// RUN: not tilecheck run %s --entry not_unique 2>&1 | FileCheck %s --check-prefix=UNIQUE
// UNIQUE: undefined (promise): stablehlo.scatter promises with unique_indices
func.func @not_unique() -> tensor<2xi32> {
  %x = stablehlo.constant dense<1> : tensor<2xi32>
  %r = "stablehlo.scatter"(%x, %x, %x) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// RUN: not tilecheck run %s --entry not_sorted 2>&1 | FileCheck %s --check-prefix=SORTED
// SORTED: undefined (promise): stablehlo.gather promises with indices_are_sorted
func.func @not_sorted() -> tensor<2xi32> {
  %x = stablehlo.constant dense<[1, 0]> : tensor<2xi32>
  %r = "stablehlo.gather"(%x, %x) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>, indices_are_sorted = true}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// RUN: not tilecheck run %s --entry other_sizes --arg 2xf32 --arg 1xf32 2>&1 | FileCheck %s --check-prefix=SIZES
// SIZES: undefined (shape): stablehlo.add has operands whose shapes do not agree
func.func @other_sizes(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = stablehlo.add %x, %y : tensor<?xf32>
  return %r : tensor<?xf32>
}

// RUN: not tilecheck run %s --entry other_count --arg 5xf32 2>&1 | FileCheck %s --check-prefix=ELEMENTS
// ELEMENTS: undefined (shape): stablehlo.dynamic_reshape changes the number of elements
func.func @other_count(%x: tensor<?xf32>) -> tensor<?x2xf32> {
  %shape = stablehlo.constant dense<[3, 2]> : tensor<2xi32>
  %r = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// RUN: not tilecheck run %s --entry shape_assertion 2>&1 | FileCheck %s --check-prefix=ASSERTION
// ASSERTION: undefined (assert): stablehlo.custom_call fails: b must be even
func.func @shape_assertion() {
  %no = stablehlo.constant dense<false> : tensor<i1>
  stablehlo.custom_call @shape_assertion(%no) {error_message = "b must be even"} : (tensor<i1>) -> ()
  return
}

// RUN: not tilecheck run %s --entry unknown_target --arg 2xf32 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: unchecked (unsupported): stablehlo.custom_call calls @my_kernel, which is not supported
func.func @unknown_target(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = stablehlo.custom_call @my_kernel(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// RUN: not tilecheck run %s --entry row_major --arg 2x2xf32 2>&1 | FileCheck %s --check-prefix=LAYOUT
// LAYOUT: unchecked {{.*}} @lapack_spotrf_ffi, which is not supported, or not with these types and layouts
func.func @row_major(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {operand_layouts = [dense<[1, 0]> : tensor<2xindex>], result_layouts = [dense<[1, 0]> : tensor<2xindex>, dense<> : tensor<0xindex>]} : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<i32>)
  return %r#0 : tensor<2x2xf32>
}
