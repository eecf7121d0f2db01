// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=make_power}' 2>&1 | FileCheck %s --check-prefix=DIALECT
// DIALECT: pass 'apply' made an op that it does not declare: 'math.ipowi'

// A pass that nests others creates what they do, at any depth.
// RUN: faulty_tilecheck opt %s --passes 'fixed-point(each-function(may-create-math))' | FileCheck %s --check-prefix=NESTED
// NESTED: math.ipowi

// The input has the property, until a pass may take it away.
// RUN: faulty_tilecheck opt %s --passes needs-no-math,may-create-math | FileCheck %s --check-prefix=NESTED
// RUN: not faulty_tilecheck opt %s --passes may-create-math,needs-no-math 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: not faulty_tilecheck opt %s --passes 'fixed-point(needs-no-math,may-create-math)' 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: pass 'needs-no-math' needs the property 'no-math'

// RUN: echo 'tt.func @f() { tt.return }' | not tilecheck opt - --passes structure-accesses 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: pass 'structure-accesses' needs the property 'no-tt'; run 'triton-to-tile' before it, which produces it

// RUN: not faulty_tilecheck diff %s --passes claims-no-arith | FileCheck %s --check-prefix=PRODUCES
// PRODUCES: pass 'claims-no-arith' has a false declaration: 'arith.addi' breaks the property 'no-arith'

// RUN: not faulty_tilecheck opt %s --passes claims-no-powers,may-create-math,debug 2>&1 | FileCheck %s --check-prefix=KEEPS
// KEEPS: pass 'may-create-math' has a false declaration: 'math.ipowi' breaks the property 'no-math.ipowi'

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=make_invalid},debug' 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: pass 'apply' made invalid IR: 'arith.addf'

// RUN: not faulty_tilecheck opt %s --passes misspells 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: pass 'misspells' declares 'no-such-thing', which is not a property

// RUN: not tilecheck opt %s --passes 'each-function(inline)' 2>&1 | FileCheck %s --check-prefix=MODULE
// MODULE: pass 'inline' cannot run: it needs the whole module

func.func @sum(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %product = arith.muli %sum, %b : i32
  return %product : i32
}
