// Two orders of one sum pick different lanes. Rounding steers the choice, so the change proves nothing, and an
// unspecified index in another lane makes no difference to that.
// RUN: sed 's/addf %%big, %%one /addf %%big, %%minus /; s/addf %%partial, %%minus /addf %%partial, %%one /' %s > %t.mlir
// RUN: not tilecheck diff %s %t.mlir --arg 1e8 --arg 1 --arg -1e8 2>&1 | FileCheck %s
// CHECK: rounding could have changed the course of 'tile.take'
func.func @pick(%big: f32, %one: f32, %minus: f32) -> i32 {
  %c0 = arith.constant 0 : index
  %table = arith.constant dense<[10, 20]> : tensor<2xi32>
  %partial = arith.addf %big, %one : f32
  %sum = arith.addf %partial, %minus : f32
  %index = arith.fptosi %sum : f32 to i32
  %empty = tensor.empty() : tensor<2xi32>
  %indices = tensor.insert %index into %empty[%c0] : tensor<2xi32>
  %taken = tile.take %table[%indices] axis 0 : tensor<2xi32>, tensor<2xi32> -> tensor<2xi32>
  %first = tensor.extract %taken[%c0] : tensor<2xi32>
  return %first : i32
}
