// RUN: tilecheck run %s --grid 2 --arg %S/words.npy | FileCheck %s

// What a PTX file is read as.
// CHECK: arg0 = [5, 7, 0, 0, 0, 0, 0, 0]
"ptx.variable"() {text = ".const .align 4 .b32 table[2] = {5, 7}"} : () -> ()
"ptx.func"() ({
^entry(%out: !llvm.ptr):
  "ptx.statement"() {text = ".reg .b64 offset, from, to"} : () -> ()
  "ptx.statement"() {text = ".reg .b32 value"} : () -> ()
  "ptx.statement"() {text = "mov.b32 value, %ctaid.x"} : () -> ()
  "ptx.statement"() {text = "mul.wide.u32 offset, value, 4"} : () -> ()
  "ptx.statement"() {text = "mov.b64 from, table"} : () -> ()
  "ptx.statement"() {text = "add.s64 from, from, offset"} : () -> ()
  "ptx.statement"() {text = "ld.const.b32 value, [from]"} : () -> ()
  "ptx.statement"() {text = "ld.param.b64 to, [out]"} : () -> ()
  "ptx.statement"() {text = "add.s64 to, to, offset"} : () -> ()
  "ptx.statement"() {text = "st.global.b32 [to], value"} : () -> ()
}) {sym_name = "look_up", function_type = (!llvm.ptr) -> (), parameters = [".param .u64 out"], returned = [],
    nvvm.kernel, nvvm.reqntid = array<i32: 1>} : () -> ()
