// RUN: tilecheck run %s --entry element --arg 3 | FileCheck %s --check-prefix=ELEMENT
// RUN: not tilecheck run %s --entry element --arg 4 | FileCheck %s --check-prefix=OUTSIDE
// RUN: tilecheck run %s --entry bytes | FileCheck %s --check-prefix=BYTES
// RUN: tilecheck run %s --entry atomics | FileCheck %s --check-prefix=ATOMICS
// RUN: tilecheck run %s --entry masked | FileCheck %s --check-prefix=MASKED
// RUN: not tilecheck run %s --entry after_free | FileCheck %s --check-prefix=FREED
// RUN: not tilecheck run %s --entry after_restore | FileCheck %s --check-prefix=FREED
// RUN: not tilecheck run %s --entry misaligned | FileCheck %s --check-prefix=MISALIGNED

!v = vector<4xi32>
!mask = vector<4xi1>

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.mlir.global private constant @primes(dense<[2, 3, 5, 7]> : tensor<4xi32>) : !llvm.array<4 x i32>

// ELEMENT: result0 = [7]
// OUTSIDE: undefined (out-of-bounds)
llvm.func @element(%index: i64) -> i32 {
  %table = llvm.mlir.addressof @primes : !llvm.ptr
  %address = llvm.getelementptr inbounds %table[0, %index] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<4 x i32>
  %number = llvm.ptrtoint %address : !llvm.ptr to i64
  %global = llvm.inttoptr %number : i64 to !llvm.ptr<1>
  %pointer = llvm.addrspacecast %global : !llvm.ptr<1> to !llvm.ptr
  "llvm.intr.prefetch"(%pointer) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  %0 = llvm.load %pointer : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// BYTES: result0 = [-1, 2, 3, 5]
func.func @bytes() -> !v {
  %four = llvm.mlir.constant(4 : i64) : i64
  %twelve = llvm.mlir.constant(12 : i64) : i64
  %ones = llvm.mlir.constant(-1 : i8) : i8
  %table = llvm.mlir.addressof @primes : !llvm.ptr
  %copy = llvm.alloca %four x i32 : (i64) -> !llvm.ptr
  %second = llvm.getelementptr %copy[1] : (!llvm.ptr) -> !llvm.ptr, i32
  "llvm.intr.memcpy"(%copy, %table, %twelve) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%second, %copy, %twelve) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memset"(%copy, %ones, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %0 = llvm.load %copy {alignment = 4 : i64} : !llvm.ptr -> !v
  return %0 : !v
}

// ATOMICS: result0 = [4]
// ATOMICS: result1 = [8]
// ATOMICS: result2 = [1]
func.func @atomics() -> (i32, i32, i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %four, %cell : i32, !llvm.ptr
  %0 = llvm.atomicrmw add %cell, %four monotonic : !llvm.ptr, i32
  llvm.fence acq_rel
  %both = llvm.cmpxchg %cell, %eight, %one acq_rel monotonic : !llvm.ptr, i32
  %1 = llvm.extractvalue %both[0] : !llvm.struct<(i32, i1)>
  %2 = llvm.load %cell : !llvm.ptr -> i32
  return %0, %1, %2 : i32, i32, i32
}

// MASKED: result0 = [2, 0, 5, 0]
// MASKED: result1 = [2, 0, 3, 0]
// MASKED: result2 = [7, 0, 3, 0]
// MASKED: result3 = [7, 3, 5, 2]
func.func @masked() -> (!v, !v, !v, !v) {
  %four = llvm.mlir.constant(4 : i32) : i32
  %zeros = llvm.mlir.zero : !v
  %mask = llvm.mlir.constant(dense<[true, false, true, false]> : !mask) : !mask
  %backwards = llvm.mlir.constant(dense<[3, 99, 1, 99]> : !v) : !v
  %table = llvm.mlir.addressof @primes : !llvm.ptr
  %0 = llvm.intr.masked.load %table, %mask, %zeros {alignment = 4 : i32} : (!llvm.ptr, !mask, !v) -> !v
  %1 = "llvm.intr.masked.expandload"(%table, %mask, %zeros) : (!llvm.ptr, !mask, !v) -> !v
  %sources = llvm.getelementptr %table[%backwards] : (!llvm.ptr, !v) -> vector<4x!llvm.ptr>, i32
  %2 = llvm.intr.masked.gather %sources, %mask, %zeros {alignment = 4 : i32} : (vector<4x!llvm.ptr>, !mask, !v) -> !v

  %copy = llvm.alloca %four x i32 : (i32) -> !llvm.ptr
  %targets = llvm.getelementptr %copy[%backwards] : (!llvm.ptr, !v) -> vector<4x!llvm.ptr>, i32
  llvm.intr.masked.store %0, %copy, %mask {alignment = 4 : i32} : !v, !mask into !llvm.ptr
  llvm.intr.masked.scatter %0, %targets, %mask {alignment = 4 : i32} : !v, !mask into vector<4x!llvm.ptr>
  "llvm.intr.masked.compressstore"(%2, %copy, %mask) : (!v, !llvm.ptr, !mask) -> ()
  %3 = llvm.load %copy {alignment = 4 : i64} : !llvm.ptr -> !v
  return %0, %1, %2, %3 : !v, !v, !v, !v
}

// FREED: undefined (use-after-free)
llvm.func @after_free() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %memory = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @free(%memory) : (!llvm.ptr) -> ()
  llvm.store %size, %memory : i64, !llvm.ptr
  llvm.return
}

llvm.func @after_restore() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %mark = llvm.intr.stacksave : !llvm.ptr
  %memory = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.intr.stackrestore %mark : !llvm.ptr
  llvm.store %one, %memory : i64, !llvm.ptr
  llvm.return
}

// MISALIGNED: undefined (misaligned)
llvm.func @misaligned() -> i64 {
  %table = llvm.mlir.addressof @primes : !llvm.ptr
  %second = llvm.getelementptr %table[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %0 = llvm.load %second : !llvm.ptr -> i64
  llvm.return %0 : i64
}
