// An op's row with its strings taken apart. A context makes one the first time that it meets the op.
#pragma once

#include "ir/attr.h"
#include "ir/op_def.h"

typedef enum TcArity { TC_ARITY_ONE, TC_ARITY_OPTIONAL, TC_ARITY_MANY } TcArity;

// A named group of operands or results, or a declared attribute.
typedef struct TcField {
  const char *name;
  const char *kind; // The type constraint or attribute kind; "any" if the row gives none.
  TcArity arity;
} TcField;

typedef TC_LIST(TcField) TcFieldList;

typedef struct TcGroupRef {
  bool is_result;
  int index;
} TcGroupRef;

typedef enum TcTypeRelation {
  TC_RELATION_FIXED,    // a = i32
  TC_RELATION_SAME,     // a = b
  TC_RELATION_BOOL,     // a = bool(b): b's shape, of i1
  TC_RELATION_ELEMENT,  // a = element(b)
  TC_RELATION_POINTEE,  // a = pointee(b)
  TC_RELATION_SHAPE,    // a = shape(b): checks alone
  TC_RELATION_ELEMENTS, // a = elements(b): the same element type; checks alone
} TcTypeRelation;

typedef struct TcTypeRule {
  TcGroupRef target;
  TcTypeRelation relation;
  TcGroupRef source;
  const TcType *fixed;
} TcTypeRule;

typedef struct TcOpInfo {
  TcOpId id;
  const char *name;
  const TcOpDef *def;       // For an op that no dialect declares, an empty row that may have any effect.
  const TcDialect *dialect; // NULL for such an op.
  bool is_ready;
  TcFieldList operands;
  TcFieldList results;
  TcFieldList attributes;
  TcFieldList hints;
  TC_LIST(TcTypeRule) rules;
  TC_LIST(const struct TcSyntax *) syntaxes; // Today's first.
} TcOpInfo;

void tc_register_dialects(TcContext *context);

// TC_OP_UNKNOWN if no row has the name.
TcOpId tc_op_id_named(const char *name);
const char *tc_op_id_name(TcOpId id);
const TcOpInfo *tc_op_info(TcContext *context, TcOpId id);

// Finds an op by its name or an older one. NULL if no dialect declares it.
const TcOpInfo *tc_op_info_find(TcContext *context, TcSpan name);
// As above, but makes up the info of an unknown op.
const TcOpInfo *tc_op_info_get(TcContext *context, TcSpan name);

const TcShapedTypeDef *tc_shaped_type_find(TcSpan name);

// -1 if there is none.
int tc_field_index(TcFieldList fields, TcSpan name);
bool tc_find_group(const TcOpInfo *info, TcSpan name, TcGroupRef *group);
const TcField *tc_group_field(const TcOpInfo *info, TcGroupRef group);

// Whether the sizes of the operand groups do not follow from the number of operands.
bool tc_op_info_has_segments(const TcOpInfo *info);
// Shares `count` values among the fields, equally among the variadic ones. False if that cannot be done.
bool tc_split_into_groups(TcFieldList fields, int count, int *sizes);

// The type that a rule gives its target, or NULL if it gives none.
const TcType *tc_type_rule_apply(TcContext *context, const TcTypeRule *rule, const TcType *source);

// For an attribute of kind enum32(...) or enum64(...): a word's number or -1, and a number's word or an empty span.
int tc_enum_value(const char *kind, TcSpan word);
TcSpan tc_enum_word(const char *kind, int64_t value);
