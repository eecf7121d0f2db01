// Prints an op's custom form by its compiled format.
#include <inttypes.h>

#include "ir/text/printer.h"
#include "ir/text/syntax.h"

static bool is_present(const TcOp *op, const TcElement *element);

static bool all_present(const TcOp *op, TcElementList elements) {
  for (int i = 0; i < elements.count; i++) {
    if (elements.items[i].kind != TC_ELEMENT_OPTIONAL && !is_present(op, &elements.items[i])) return false;
  }
  return true;
}

// Whether the attribute is there, and would be read back from its short form as it is.
static bool can_spell(const TcField *field, const TcAttr *attr) {
  const char *kind = field->kind;
  if (!attr) return false;
  size_t name = strcspn(kind, "(");
  if (kind[0] == '#')
    return attr->kind == TC_ATTR_OPAQUE && strncmp(attr->string, kind, name) == 0 && attr->string[name] == '<';
  if (tc_starts_with(kind, "enum"))
    return attr->kind == TC_ATTR_INTEGER && tc_enum_word(kind, attr->integer).length > 0;
  return strcmp(kind, "unit") != 0 || attr->kind == TC_ATTR_UNIT;
}

static bool is_present(const TcOp *op, const TcElement *element) {
  switch (element->kind) {
  case TC_ELEMENT_OPERANDS:
  case TC_ELEMENT_TYPE: return tc_op_group_values(op, element->group).count > 0;
  case TC_ELEMENT_ATTRIBUTE:
  case TC_ELEMENT_MIXED: return can_spell(element->attribute, tc_op_attr(op, element->attribute->name));
  case TC_ELEMENT_REGION: return element->position < op->regions.count && tc_op_body(op, element->position);
  case TC_ELEMENT_OPTIONAL: return all_present(op, element->children);
  default: return true;
  }
}

// Whether leaving the elements out would lose something that attr-dict cannot hold.
static bool holds_operands(const TcOp *op, TcElementList elements) {
  for (int i = 0; i < elements.count; i++) {
    const TcElement *element = &elements.items[i];
    if (element->kind == TC_ELEMENT_OPERANDS && is_present(op, element)) return true;
    if (holds_operands(op, element->children)) return true;
  }
  return false;
}

static bool can_print(const TcOp *op, const TcSyntax *syntax) {
  if (syntax->has_custom) return op->info->def->print != NULL;
  for (int group = 0; group < op->info->operands.count; group++) {
    if (op->group_sizes[group] > 0 && !(syntax->operand_groups & 1U << group)) return false;
  }
  for (int i = 0; i < syntax->elements.count; i++) {
    const TcElement *element = &syntax->elements.items[i];
    if (is_present(op, element)) continue;
    if (element->attribute || element->kind == TC_ELEMENT_REGION || holds_operands(op, element->children)) return false;
  }
  return syntax->has_attr_dict || op->attributes.count <= syntax->attributes.count;
}

const TcSyntax *tc_syntax_choose(const TcOp *op) {
  for (int i = 0; i < op->info->syntaxes.count; i++) {
    if (can_print(op, op->info->syntaxes.items[i])) return op->info->syntaxes.items[i];
  }
  return NULL;
}

static void print_attribute(TcPrinter *printer, const TcField *field, const TcAttr *attr) {
  const char *kind = field->kind;
  if (kind[0] == '#') {
    tc_emit(printer, "%s", attr->string + strcspn(kind, "("));
  } else if (tc_starts_with(kind, "enum")) {
    tc_emit(printer, "%.*s", TC_SPAN_ARGS(tc_enum_word(kind, attr->integer)));
  } else if (strcmp(kind, "ints") == 0) {
    tc_emit_mixed(printer, "[]", (TcValueList){0}, attr->ints);
  } else if (strcmp(kind, "i32") == 0 || strcmp(kind, "i64") == 0 || strcmp(kind, "index") == 0) {
    tc_emit(printer, "%" PRId64, attr->integer);
  } else if (strcmp(kind, "unit") != 0) {
    tc_attr_print(printer->out, attr);
  }
}

static void list_spelled_attributes(const TcOp *op, TcElementList elements, TcText *names) {
  for (int i = 0; i < elements.count; i++) {
    const TcElement *element = &elements.items[i];
    if (!is_present(op, element)) continue;
    if (element->attribute) tc_text_format(names, "%s ", element->attribute->name);
    list_spelled_attributes(op, element->children, names);
  }
}

static void print_attr_dict(TcPrinter *printer, const TcSyntax *syntax, const TcOp *op, const char *prefix) {
  TcText spelled = {0};
  list_spelled_attributes(op, syntax->elements, &spelled);
  if (op->info->def->custom_attributes) tc_text_add(&spelled, op->info->def->custom_attributes);
  tc_emit_attr_dict(printer, prefix, op->attributes, tc_text_string(&spelled));
  tc_text_free(&spelled);
}

static void print_elements(TcPrinter *printer, const TcSyntax *syntax, TcElementList elements, const TcOp *op);

static void print_element(TcPrinter *printer, const TcSyntax *syntax, const TcElement *element, const TcOp *op) {
  switch (element->kind) {
  case TC_ELEMENT_LITERAL: tc_emit(printer, "%s", element->literal); break;
  case TC_ELEMENT_OPERANDS: tc_emit_values(printer, tc_op_group_values(op, element->group)); break;
  case TC_ELEMENT_ATTRIBUTE:
    print_attribute(printer, element->attribute, tc_op_attr(op, element->attribute->name));
    break;
  case TC_ELEMENT_TYPE: tc_emit_types(printer, tc_op_group_values(op, element->group)); break;
  case TC_ELEMENT_FUNCTION_TYPE: tc_emit_function_type(printer, op->operands, op->results); break;
  case TC_ELEMENT_MIXED:
    tc_emit_mixed(printer, "[]", tc_op_group_values(op, element->group), tc_op_ints(op, element->attribute->name));
    break;
  case TC_ELEMENT_BRANCH:
    tc_emit_branch(printer, op->successors.items[element->position], tc_op_group_values(op, element->group));
    break;
  case TC_ELEMENT_ATTR_DICT: print_attr_dict(printer, syntax, op, ""); break;
  case TC_ELEMENT_KEYWORD_DICT: print_attr_dict(printer, syntax, op, "attributes "); break;
  case TC_ELEMENT_REGION: tc_emit_region(printer, op->regions.items[element->position], true); break;
  case TC_ELEMENT_CUSTOM: op->info->def->print(printer, op); break;
  case TC_ELEMENT_OPTIONAL:
    if (is_present(op, element)) print_elements(printer, syntax, element->children, op);
    break;
  }
}

static void print_elements(TcPrinter *printer, const TcSyntax *syntax, TcElementList elements, const TcOp *op) {
  TcText *out = printer->out;
  for (int i = 0; i < elements.count; i++) {
    const TcElement *element = &elements.items[i];
    size_t before = out->length;
    if (element->follows_space && element->kind != TC_ELEMENT_CUSTOM) tc_text_add_char(out, ' ');
    size_t start = out->length;
    print_element(printer, syntax, element, op);
    // An element that printed nothing takes its space back, and `{, $mask}` needs none.
    if (out->length == start) tc_text_truncate(out, before);
    if (out->length > start && start > before && out->bytes[start] == ',') {
      memmove(out->bytes + before, out->bytes + start, out->length - start);
      tc_text_truncate(out, out->length - 1);
    }
  }
}

void tc_syntax_print(TcPrinter *printer, const TcSyntax *syntax, const TcOp *op) {
  print_elements(printer, syntax, syntax->elements, op);
}
