#include "checker/reduce/draft.h"

#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"

TcInputSet tc_copy_inputs(const TcInputSet *inputs) {
  TcInputSet copy = *inputs;
  copy.arguments = (TcArrayList){0};
  for (int i = 0; i < inputs->arguments.count; i++) {
    TcArray array = inputs->arguments.items[i];
    size_t size = tc_array_size(&array);
    array.bytes = tc_allocate(size + 1);
    if (size > 0) memcpy(array.bytes, inputs->arguments.items[i].bytes, size);
    TC_PUSH(NULL, &copy.arguments, array);
  }
  return copy;
}

TcSpecimen tc_copy_specimen(const TcSpecimen *specimen) {
  TcSpecimen copy = {.inputs = tc_copy_inputs(&specimen->inputs)};
  tc_text_add(&copy.text, tc_text_string(&specimen->text));
  return copy;
}

TcSource tc_specimen_source(const TcSpecimen *specimen) {
  return (TcSource){.file = "program.mlir", .text = tc_span(tc_text_string(&specimen->text))};
}

void tc_specimen_free(TcSpecimen *specimen) {
  tc_text_free(&specimen->text);
  tc_generated_set_free(&specimen->inputs);
}

bool tc_has_used_result(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    if (op->results.items[i]->uses) return true;
  }
  return false;
}

bool tc_draft_open(TcDraft *draft, const TcSpecimen *specimen, const char *entry, const TcRunOptions *run) {
  TcError error = {0};
  *draft = (TcDraft){.context = tc_context_create(), .inputs = tc_copy_inputs(&specimen->inputs), .run = run};
  draft->module = tc_parse(draft->context, tc_specimen_source(specimen), &error);
  if (!draft->module || !tc_verify(draft->module, &error)) return false;

  TcArena *arena = &draft->context->arena;
  const TcOp *found = tc_find_entry(draft->module, entry, &error);
  TcOpList ops = tc_op_collect(arena, draft->module);
  draft->was_used = TC_NEW_ARRAY(arena, bool, draft->context->op_count);
  for (int i = ops.count - 1; i > 0; i--) {
    TcOp *op = ops.items[i];
    TC_PUSH(arena, &draft->ops, op);
    draft->was_used[op->id] = tc_has_used_result(op);
    if (op == found) draft->entry = op;
  }
  return draft->entry != NULL;
}

void tc_draft_free(TcDraft *draft) {
  tc_context_destroy(draft->context);
  tc_text_free(&draft->text);
  tc_generated_set_free(&draft->inputs);
}

bool tc_draft_takes(TcDraft *draft) {
  int64_t site = draft->site_count++;
  return draft->first_site <= site && site < draft->end_site;
}

// Code that was dead before the edit stays, since the fault may lie in it.
static void erase_orphans(const TcDraft *draft) {
  for (int i = 0; i < draft->ops.count; i++) {
    TcOp *op = draft->ops.items[i];
    bool is_orphan = op->block && draft->was_used[op->id] && !tc_has_used_result(op);
    if (is_orphan && !(tc_op_effects(op) & (TC_WRITES | TC_FREES))) tc_op_erase(op);
  }
}

void tc_draft_print(TcText *out, const TcDraft *draft) {
  const TcOp *module = draft->module;
  if (module->attributes.count > 0) {
    tc_print(out, module, (TcPrintOptions){0});
    return;
  }
  TC_EACH_OP (op, tc_op_body(module, 0)) tc_print(out, op, (TcPrintOptions){0});
}

TcSpecimen tc_draft_finish(TcDraft *draft) {
  TcSpecimen specimen = {draft->text, draft->inputs};
  draft->text = (TcText){0};
  draft->inputs = (TcInputSet){0};
  if (specimen.text.length > 0) return specimen;
  erase_orphans(draft);
  TcError error = {0};
  // The printer relies on the verifier.
  if (tc_verify(draft->module, &error)) tc_draft_print(&specimen.text, draft);
  return specimen;
}

TcLaunch tc_draft_launch(const TcDraft *draft) {
  return tc_launch_on(draft->entry, &draft->inputs, 1);
}

void tc_retype_function(TcOp *function, TcTypeList results) {
  TcContext *context = function->context;
  TcTypeList inputs = tc_types_of(&context->arena, tc_op_body(function, 0)->arguments);
  tc_op_set_attr(function, "function_type", tc_attr_type(context, tc_type_function(context, inputs, results)));
}

TcValue *tc_draft_add_argument(TcDraft *draft, const TcType *type, TcArray array) {
  TcContext *context = draft->context;
  TcValue *argument = tc_block_add_argument(context, tc_op_body(draft->entry, 0), type);
  tc_retype_function(draft->entry, tc_function_type(draft->entry)->results);
  const TcAttr *attributes = tc_op_attr(draft->entry, "arg_attrs");
  if (attributes) {
    TcAttrList longer = {attributes->elements.items, attributes->elements.count, 0};
    TC_PUSH(&context->arena, &longer, tc_attr_new(context, (TcAttr){.kind = TC_ATTR_DICTIONARY}));
    tc_op_set_attr(draft->entry, "arg_attrs", tc_attr_array(context, longer));
  }
  TC_PUSH(NULL, &draft->inputs.arguments, array);
  return argument;
}

void tc_crop_array(TcArray *array, const int64_t *shape) {
  TcArray whole = *array;
  TcWalk walk = tc_row_major(whole.rank, whole.shape);
  memcpy(array->shape, shape, sizeof *shape * (size_t)array->rank);
  int64_t index[TC_MAX_RANK] = {0};
  int64_t count = tc_array_count(array);
  // No element moves up, so none is overwritten before it is read.
  for (int64_t i = 0; i < count; i++, tc_next_index(array->rank, array->shape, index))
    tc_array_set(array, i, tc_array_get(&whole, tc_walk_at(&walk, whole.rank, index)));
}
