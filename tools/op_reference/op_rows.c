// Prints the ops' rows as JSON, for compare_ops.py.
#include <jansson.h>
#include <stdio.h>

#include "ir/op_info.h"

static json_t *row_json(const TcOpInfo *info) {
  json_t *attributes = json_object();
  for (int i = 0; i < info->attributes.count; i++) {
    const TcField *field = &info->attributes.items[i];
    json_object_set_new(attributes, field->name, json_string(field->kind));
  }
  for (int i = 0; i < info->hints.count; i++) {
    json_object_set_new(attributes, info->hints.items[i].name, json_string("hint"));
  }
  const char *older_names = info->def->older_names ? info->def->older_names : "";
  return json_pack("{s:s, s:o}", "older_names", older_names, "attributes", attributes);
}

int main(void) {
  TcContext *context = tc_context_create();
  json_t *rows = json_object();
  for (int id = TC_OP_UNKNOWN + 1; id < TC_OP_ID_COUNT; id++) {
    const TcOpInfo *info = tc_op_info(context, (TcOpId)id);
    json_object_set_new(rows, info->name, row_json(info));
  }
  int status = json_dumpf(rows, stdout, JSON_INDENT(1));
  json_decref(rows);
  tc_context_destroy(context);
  return status != 0;
}
