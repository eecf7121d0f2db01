// RUN: tilecheck opt %s --passes inline | FileCheck %s --implicit-check-not=@double --implicit-check-not=@quadruple
// RUN: tilecheck opt %s --passes 'inline{max-ops=1}' | FileCheck %s --check-prefix=SMALL
// RUN: tilecheck diff %s --entry main --passes inline --exact --arg 3

// SMALL: call @quadruple

// CHECK-LABEL: @main
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.addi
// CHECK-NEXT: call @opaque
// CHECK-NEXT: call @count_down
func.func @main(%x: i32) -> i32 {
  %a = call @quadruple(%x) : (i32) -> i32
  %b = call @opaque(%a) : (i32) -> i32
  %c = call @count_down(%b) : (i32) -> i32
  return %c : i32
}

func.func private @quadruple(%x: i32) -> i32 {
  %a = call @double(%x) : (i32) -> i32
  %b = call @double(%a) : (i32) -> i32
  return %b : i32
}

func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func private @opaque(%x: i32) -> i32 attributes {no_inline} {
  return %x : i32
}

func.func private @count_down(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %goes_on = arith.cmpi sgt, %x, %one : i32
  %y = scf.if %goes_on -> i32 {
    %less = arith.subi %x, %one : i32
    %rest = func.call @count_down(%less) : (i32) -> i32
    %sum = arith.addi %rest, %x : i32
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  return %y : i32
}
