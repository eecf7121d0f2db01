// The worked example of docs/internals/compiler.md.
// RUN: not tilecheck order lower-composites bufferize --cases %S/../../../conformance/distributed/mlp | FileCheck %s --check-prefix=LATE
// LATE: lower-composites (pass {{[0-9]+}}) cannot move before bufferize
// LATE: why:
// LATE-NEXT: {{^}}  declared:

// RUN: tilecheck order lower-tensor-collectives inline --cases %S/../../../conformance/distributed | FileCheck %s --check-prefix=FREE
// FREE: no objection
// FREE-NEXT: cases tried: {{[0-9]+$}}

// No pass on distributed programs has a dependency that it does not declare.
// RUN: tilecheck order --cases %S/../../../conformance/distributed/tasks | FileCheck %s --check-prefix=FREE
