// An op that is kept as text must still close its own brackets, or it would swallow those of the module around it.
// RUN: not tilecheck opt %s 2>&1 | FileCheck %s
// CHECK: unread_brackets.mlir:[[#@LINE+2]]:1: error: this '}' closes nothing
mystery.func @f(%a: i32
}
