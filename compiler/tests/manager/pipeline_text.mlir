// RUN: for passes in nope canonicalise 'cse{x=1}' 'inline{max-ops=many}' 'structure-accesses{force-fallback=2}' 'cse(dce)' \
// RUN:   'fixed-point(cse' 'cse dce' 'cse,,dce' 'inline{' "$(printf 'fixed-point(%%.0s' {1..50})"; do \
// RUN:   not tilecheck opt %s --passes "$passes"; done 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: no pass is called 'nope'; see `tilecheck passes`
// BAD: no pass is called 'canonicalise'; did you mean 'canonicalize'?
// BAD: pass 'cse' has no option 'x'; it has none
// BAD: option 'max-ops' of pass 'inline' takes a whole number, not 'many'
// BAD: option 'force-fallback' of pass 'structure-accesses' takes true or false, not '2'
// BAD: pass 'cse' takes no nested pipeline
// BAD: expected ')' at the end of the pipeline
// BAD: expected ',' in the pipeline at 'dce'
// BAD: expected the name of a pass in the pipeline at ',dce'
// BAD: expected an option or '}' at the end of the pipeline
// BAD: pipelines nest more than 8 deep

// Only once cse has merged the sums can canonicalize see that their difference is 0.
// RUN: tilecheck opt %s --passes 'fixed-point(canonicalize, cse)' | FileCheck %s --check-prefix=SETTLED
// SETTLED-NOT: arith.subi
// RUN: tilecheck opt %s --passes 'fixed-point{max-rounds=1}(canonicalize,cse)' --remarks 2>&1 | FileCheck %s --check-prefix=ONCE
// ONCE: remark: stopped at max-rounds=1 before the IR had settled [fixed-point]
// ONCE: arith.subi

// RUN: tilecheck opt %s --passes 'each-function{unless=frozen}(cse,canonicalize)' | FileCheck %s --check-prefix=SOME
// SOME-LABEL: @open
// SOME-NOT: arith.subi
// SOME-LABEL: @closed
// SOME: arith.subi

// RUN: tilecheck opt %s --passes 'cse,fixed-point(dce)' --timing 2>&1 >/dev/null | FileCheck %s --check-prefix=TIME --strict-whitespace
// TIME: ms  cse
// TIME-NEXT: ms  fixed-point
// TIME-NEXT: ms    dce
// TIME-NEXT: ms  total

// RUN: tilecheck opt %s --passes cse,canonicalize --print-ir-after-all 2>%t.log >/dev/null
// RUN: FileCheck %s --check-prefix=LOG < %t.log
// RUN: tilecheck diff %s --log %t.log --entry open
// LOG: // -----// IR Dump After Cse (cse) //----- //
// LOG: arith.subi
// LOG: // -----// IR Dump After Canonicalize (canonicalize) //----- //
// LOG-NOT: arith.subi

func.func @open(%a: i32, %b: i32) -> i32 {
  %x = arith.addi %a, %b : i32
  %y = arith.addi %a, %b : i32
  %zero = arith.subi %x, %y : i32
  return %zero : i32
}

func.func @closed(%a: i32) -> i32 attributes {frozen} {
  %zero = arith.subi %a, %a : i32
  return %zero : i32
}
