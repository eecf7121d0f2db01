// What a newer release may add makes one op opaque. The program is unchecked only if that op runs.
// DEFINE: %{each} = for entry in op attribute keyword enum_case flag type blocks; do tilecheck run %s --entry $entry
// RUN: %{each} --arg false; done | FileCheck %s --check-prefix=EACH
// RUN: %{each} --arg true || echo "exit $?"; done 2>&1 | FileCheck %s
// EACH-COUNT-7: result0 = [1]
// RUN: tilecheck run %s --entry marked --arg true | FileCheck %s --check-prefix=AVOIDED
// RUN: not tilecheck diff %s %s --entry op 2>&1 | FileCheck %s --check-prefix=GENERATED
// RUN: tilecheck opt %s 2>&1 | FileCheck %s --check-prefix=PASSED
// AVOIDED: result0 = [1]
// GENERATED: unchecked: the op 'new.first' is not supported
// PASSED: warning: the op 'new.first' is not supported, so the op at line 18 is passed through as text
// PASSED: %next = new.second %value : i32

// CHECK: novelties.mlir:21:14: unchecked: the op 'new.first' is not supported
// CHECK-NEXT: unsupported ops: new.first, new.second
// CHECK: exit 3

func.func @op(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  %result = scf.if %reached -> i32 {
    %value = new.first %one : i32
    %next = new.second %value : i32
    scf.yield %next : i32
  } else {
    scf.yield %one : i32
  }
  return %result : i32
}

// CHECK: unchecked: the attribute 'saturating' of 'arith.addi' is not supported
func.func @attribute(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  scf.if %reached {
    %sum = arith.addi %one, %one {saturating} : i32
  }
  return %one : i32
}

// CHECK: unchecked: 'saturating' in 'arith.addi' is not supported
func.func @keyword(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  scf.if %reached {
    %sum = arith.addi %one, %one saturating : i32
  }
  return %one : i32
}

// CHECK: unchecked: 'near' in 'arith.cmpi' is not supported; expected one of (eq,
func.func @enum_case(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  scf.if %reached {
    %is_near = arith.cmpi near, %one, %one : i32
  }
  return %one : i32
}

// CHECK: unchecked: the case clamp of 'overflowFlags' in 'arith.addi' is not supported
func.func @flag(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  scf.if %reached {
    %sum = arith.addi %one, %one overflow<nsw, clamp> : i32
  }
  return %one : i32
}

// CHECK: unchecked: 'f5E2M2' in 'arith.sitofp' is not supported
func.func @type(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  scf.if %reached {
    %float = arith.sitofp %one : i32 to f5E2M2
  }
  return %one : i32
}

// CHECK: unchecked: the op 'new.first' is not supported
func.func @blocks(%reached: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.cond_br %reached, ^makes, ^avoids
^makes:
  %value = new.first %one : i32
  cf.br ^uses
^uses:
  return %value : i32
^avoids:
  return %one : i32
}

// Attributes with a dialect's prefix, the marks of passes, and a function's labels change nothing.
func.func @marked(%reached: i1) -> i32 attributes {hot} {
  %one = arith.constant {my.note = 1, __inplace__} 1 : i32
  return %one : i32
}
