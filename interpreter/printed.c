// What a program prints: its text, and the values in it, which can then be judged as outputs are.
#include "interpreter/machine.h"

bool tc_program_print(TcExec *exec, const char *text) {
  if (!exec->options->printed || !tc_needs_order(exec)) return true;
  tc_text_add(exec->options->printed, text);
  const TcStep *step = exec->step;
  TcOutputList *values = &exec->machine->result->printed_values;
  for (int i = 0; i < step->op->operands.count && values->count < TC_MOST_PRINTED_VALUES; i++) {
    TcScalarType element = tc_lane_type(step->op->operands.items[i]->type);
    TC_PUSH(NULL, values, (TcOutput){.is_printed = true, .array.element = element});
    values->items[values->count - 1].index = values->count - 1;
    if (!tc_output_data(exec, tc_in(exec, step, i), &values->items[values->count - 1])) return false;
  }
  return true;
}
