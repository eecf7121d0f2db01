// RUN: tilecheck opt %s --passes expand-prints | FileCheck %s
// RUN: tilecheck diff %s --on cpu --exact --arg -2 --arg 1.5 --grid 2
// RUN: tilecheck run %s --on cpu --arg -2 --arg 1.5 2>&1 | FileCheck %s --check-prefix=PRINTED

// CHECK: tile.print "pid (%d, %d, %d)100%%s\0A"
// CHECK: scf.for
// CHECK: scf.for
// CHECK: tile.print "pid (%d, %d, %d) idx (%d, %d)t: (operand 0) %u\0A"

// PRINTED: pid (0, 0, 0)100%s
// PRINTED-NEXT: pid (0, 0, 0) idx (0, 0)t: (operand 0) 4294967294
// PRINTED-NEXT: pid (0, 0, 0) idx (0, 1)t: (operand 0) 4294967294
// PRINTED-NEXT: pid (0, 0, 0) idx ()t: (operand 1) -2
// PRINTED-NEXT: pid (0, 0, 0) idx ()t: (operand 2) 1.500000
// PRINTED-NEXT: pid (0, 0, 0) idx ()bits: 0x3fc00000
tt.func public @prints(%n: i32, %x: f32) {
  %tile = tt.splat %n : i32 -> tensor<1x2xi32>
  tt.print "100%s" {hex = false, isSigned = array<i32>}
  tt.print "t: " {hex = false, isSigned = array<i32: 0, 1, 0>} : %tile, %n, %x : tensor<1x2xi32>, i32, f32
  tt.print "bits: " {hex = true, isSigned = array<i32: 0>} : %x : f32
  tt.return
}
