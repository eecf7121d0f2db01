#include "checker/cases/lowered_entry.h"

#include "checker/cases/npy.h"
#include "ir/dialects/llvm/abi.h"
#include "ir/edit.h"
#include "ir/fragment.h"

static const char type_comment[] = "\n// type before lowering: ";

void tc_print_with_entry_type(TcText *out, const TcOp *entry) {
  const char *text = entry->context->text;
  tc_text_add(out, text);
  if (tc_wrapped_function(entry) && !strstr(text, type_comment))
    tc_text_format(out, "%s%s\n", type_comment, tc_function_type(entry)->spelling);
}

static const TcOp *wrap_by_comment(const TcOp *function, const char *comment, TcError *error) {
  TcContext *context = function->context;
  const char *start = comment + strlen(type_comment);
  const char *spelling = tc_arena_string(&context->arena, start, strcspn(start, "\r\n"));
  const TcAttr *type = tc_parse_attr_text(context, spelling, &(TcError){0});
  if (type && type->kind == TC_ATTR_TYPE && type->type->kind == TC_TYPE_FUNCTION)
    return tc_wrap_as(function, type->type, error);
  tc_error_in_file(error, context->file, "the type before lowering is no function type: %s", spelling);
  return NULL;
}

static const TcOp *wrap_by_arguments(const TcOp *function, TcStringList arguments, TcError *error) {
  TcContext *context = function->context;
  const TcType **pointees = TC_NEW_ARRAY(&context->arena, const TcType *, arguments.count);
  for (int i = 0; i < arguments.count; i++) {
    TcScalarType element;
    if (!tc_npy_element(arguments.items[i], &element)) continue;
    pointees[i] = element.format ? tc_type_float(context, element.format) : tc_type_integer(context, element.width);
  }
  return tc_wrap_alone(function, pointees, arguments.count, error);
}

// The flags outrank what the text says.
static void set_launch(TcOp *kernel, const TcInputRequest *request) {
  TcContext *context = kernel->context;
  if (request->block[0] > 0) {
    TcIntList threads = {tc_arena_copy(&context->arena, request->block, sizeof request->block), 3, 0};
    const char *name = tc_op_attr(kernel, "nvvm.reqntid") ? "nvvm.reqntid" : "nvvm.maxntid";
    tc_op_set_attr(kernel, name, tc_attr_int_array(context, 32, threads));
  }
  if (request->has_shared_bytes)
    tc_op_set_attr(tc_op_parent(kernel), "ttg.shared",
                   tc_attr_int(context, tc_type_integer(context, 32), request->shared_bytes));
}

const TcOp *tc_wrap_entry(const TcOp *function, const TcOp *earlier, const TcInputRequest *request, TcError *error) {
  if (!function || !tc_is_lowered_function(function)) return function;
  const char *comment = strstr(function->context->text, type_comment);
  const TcOp *wrapper = earlier   ? tc_wrap_like(function, earlier, error)
                        : comment ? wrap_by_comment(function, comment, error)
                                  : wrap_by_arguments(function, request->arguments, error);
  if (tc_is_lowered_kernel(function)) set_launch((TcOp *)function, request);
  return wrapper;
}
