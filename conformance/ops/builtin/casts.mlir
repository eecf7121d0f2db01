builtin.module {
  // RUN: tilecheck run %s --entry alike --arg -5 | FileCheck %s --check-prefix=ALIKE
  // ALIKE: result0 = {{\[?}}-5
  func.func @alike(%a: i64) -> index {
    %0 = builtin.unrealized_conversion_cast %a : i64 to index
    return %0 : index
  }

  // RUN: not tilecheck run %s --entry unlike --arg 1 2>&1 | FileCheck %s --check-prefix=UNLIKE
  // UNLIKE: unchecked{{.*}}from i64 to f32 has no meaning
  func.func @unlike(%a: i64) -> f32 {
    %0 = builtin.unrealized_conversion_cast %a : i64 to f32
    return %0 : f32
  }
}
