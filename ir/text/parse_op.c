// Ops, blocks and regions.
#include "ir/text/parser_state.h"
#include "ir/text/syntax.h"

typedef struct ResultName {
  TcSpan name;
  int64_t count;
} ResultName;

typedef TC_LIST(ResultName) ResultNames;

static bool parse_result_names(TcParser *parser, ResultNames *names) {
  if (!tc_at(parser, "%")) return true;
  do {
    ResultName result = {.count = 1};
    if (!tc_parse_argument_name(parser, &result.name)) return false;
    if (tc_accept(parser, ":") && !tc_parse_int(parser, &result.count)) return false;
    if (result.count < 1 || result.count > INT32_MAX) return tc_parse_fail(parser, "expected a count of results");
    TC_PUSH(parser->arena, names, result);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, "=");
}

static bool define_results(TcParser *parser, const TcOp *op, ResultNames names) {
  int64_t named = 0;
  for (int i = 0; i < names.count; i++) named += names.items[i].count;
  if (named > 0 && named != op->results.count) {
    return tc_parse_fail_at(parser, names.items[0].name.start, "'%s' has %d results here, not %lld", tc_op_name(op),
                            op->results.count, (long long)named);
  }
  for (int i = 0, first = 0; i < names.count; first += (int)names.items[i++].count) {
    TcValueList values = tc_values_slice(op->results, first, (int)names.items[i].count);
    if (!tc_define_values(parser, names.items[i].name, values)) return false;
  }
  return true;
}

// Moves the operands of the generic form, which are all in the first group, into the row's groups.
static bool split_operands(TcParser *parser, const TcOpInfo *info, TcOpDraft *draft, const char *start) {
  static const char *const names[] = {"operandSegmentSizes", "operand_segment_sizes"};
  const TcAttr *segments = NULL;
  for (int i = 0; info->dialect && i < TC_COUNT(names); i++) {
    if (!segments) segments = tc_attr_dict_get(draft->attributes, names[i]);
    tc_draft_set_attr(parser, draft, names[i], NULL);
  }

  TcValueList all = draft->operands[0];
  int sizes[TC_MAX_OPERAND_GROUPS] = {0};
  if (segments && tc_op_info_has_segments(info)) {
    // Newer releases add groups at the end, so older text may give fewer sizes.
    int64_t total = 0;
    for (int i = 0; i < segments->ints.count && i < info->operands.count; i++) {
      int64_t size = segments->ints.items[i];
      sizes[i] = size >= 0 && size <= all.count ? (int)size : all.count + 1;
      total += sizes[i];
    }
    if (total < all.count && segments->ints.count > info->operands.count)
      return tc_parse_unsupported_at(parser, start, "the last operands of '%s' are not supported", info->name);
    if (total != all.count)
      return tc_parse_fail_at(parser, start, "the segment sizes of '%s' do not fit its %d operands", info->name,
                              all.count);
  } else if (tc_op_info_has_segments(info)) {
    // An op of an older release, with optional operands that fill from the left.
    int left = all.count;
    for (int i = 0; i < info->operands.count; i++) {
      sizes[i] = info->operands.items[i].arity == TC_ARITY_MANY ? left : left > 0;
      left -= sizes[i];
    }
    if (left > 0) return tc_parse_fail_at(parser, start, "'%s' cannot take %d operands", info->name, all.count);
  } else if (!tc_split_into_groups(info->operands, all.count, sizes)) {
    return tc_parse_fail_at(parser, start, "'%s' cannot take %d operands", info->name, all.count);
  }
  for (int i = 0, first = 0; i < info->operands.count; first += sizes[i++])
    draft->operands[i] = tc_values_slice(all, first, sizes[i]);
  return true;
}

static bool parse_generic_form(TcParser *parser, const TcOpInfo *info, TcOpDraft *draft, const char *start) {
  if (!tc_expect(parser, "(") || !tc_parse_operands(parser, &draft->operands[0]) || !tc_expect(parser, ")"))
    return false;
  if (tc_accept(parser, "[")) {
    do {
      if (!tc_parse_successor(parser, draft)) return false;
    } while (tc_accept(parser, ","));
    if (!tc_expect(parser, "]")) return false;
  }
  if (!tc_parse_attr_dict(parser, &draft->attributes)) return false;
  if (tc_accept(parser, "(")) {
    do {
      if (!tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
    } while (tc_accept(parser, ","));
    if (!tc_expect(parser, ")")) return false;
  }
  if (!tc_parse_attr_dict(parser, &draft->attributes) || !tc_expect(parser, ":")) return false;
  if (!tc_at(parser, "(")) return tc_fail_expecting(parser, "the op's type, such as (f32) -> f32");
  const TcType *type = tc_parse_type(parser);
  if (!type || !tc_bind_types(parser, draft->operands[0], type->inputs)) return false;
  draft->results = type->results;
  return split_operands(parser, info, draft, start);
}

static const TcOpInfo *parse_custom_name(TcParser *parser) {
  TcSpan name = tc_peek_word(parser);
  if (name.length == 0) {
    tc_fail_expecting(parser, "an op");
    return NULL;
  }
  parser->cursor += name.length;
  const TcOpInfo *info = tc_op_info_find(parser->context, name);
  if (info && info->syntaxes.count > 0) return info;
  if (*parser->cursor == '\0') {
    tc_fail_expecting(parser, "the rest of the op");
  } else if (info) {
    tc_parse_unsupported_at(parser, name.start, "'%s' is read only in generic form; print with --mlir-print-op-generic",
                            info->name);
  } else if (memchr(name.start, '.', name.length)) {
    tc_parse_unsupported_at(parser, name.start, "the op '%.*s' is not supported", TC_SPAN_ARGS(name));
  } else {
    tc_parse_fail_at(parser, name.start, "expected an op, not '%.*s'", TC_SPAN_ARGS(name));
  }
  return NULL;
}

static void add_terminators(TcParser *parser, TcOp *op) {
  const TcOpInfo *terminator = tc_op_info(parser->context, op->info->def->terminator);
  for (int i = 0; i < op->regions.count; i++) {
    TcBlock *block = op->regions.items[i]->last;
    const TcOp *last = block ? block->last : NULL;
    if (!block || (last && (tc_op_has_trait(last, TC_TERMINATOR) || last->unread_text))) continue;
    TcOp *added = tc_op_create(parser->context, terminator, &(TcOpDraft){.origin = op->origin});
    for (int j = 0; j < added->regions.count; j++)
      tc_region_add_block(parser->context, added->regions.items[j], (TcTypeList){0});
    tc_op_move(added, block, NULL);
  }
}

static bool parse_readable_op(TcParser *parser, TcBlock *block) {
  ResultNames names = {0};
  if (!parse_result_names(parser, &names)) return false;
  bool is_generic = tc_at(parser, "\"");
  const char *start = parser->cursor;
  TcOpDraft draft = {.origin = tc_origin_at(parser, start)};

  const TcOpInfo *info = NULL;
  TcSpan name;
  if (!is_generic) {
    info = parse_custom_name(parser);
  } else if (tc_parse_raw_string(parser, &name)) {
    info = tc_op_info_get(parser->context, name);
  }
  if (!info) return false;

  const TcOpInfo *outer = parser->state->op;
  parser->state->op = info;
  bool ok = is_generic ? parse_generic_form(parser, info, &draft, start) : tc_syntax_parse(parser, info, &draft);
  if (!ok && !parser->state->is_final && parser->state->error_at)
    tc_require_no_unknown_word(parser, info, parser->state->error_at);
  ok = ok && (!info->def->upgrade || info->def->upgrade(parser, &draft));
  parser->state->op = outer;
  if (!ok) return false;
  tc_forget_parse_error(parser);
  if (!tc_require_no_unknown_word(parser, info, parser->cursor)) return false;
  if (!tc_require_known_attributes(parser, info, draft.attributes, start)) return false;

  TcOp *op = tc_op_create(parser->context, info, &draft);
  if (!tc_require_known_types(parser, op, start)) return false;
  if (info->def->terminator && !is_generic) add_terminators(parser, op);
  tc_op_move(op, block, NULL);
  return define_results(parser, op, names) && tc_parse_op_location(parser, op);
}

bool tc_parse_op(TcParser *parser, TcBlock *block) {
  bool has_results = tc_peek(parser) == '%';
  const char *start = parser->cursor;
  const TcOpInfo *parent = parser->state->op;
  bool is_in_module = !parent || (parent->def->traits & TC_SYMBOL_TABLE);
  if (parse_readable_op(parser, block)) {
    return !is_in_module || !parser->state->first_unread || tc_keep_as_text(parser, block, start, block->last);
  }

  if (parser->state->error->kind == TC_ERROR_UNSUPPORTED) {
    if (is_in_module && !has_results) return tc_keep_as_text(parser, block, start, NULL);
    if (!is_in_module && (parent->def->traits & (TC_FUNCTION | TC_CONTROL_FLOW)))
      return tc_recover_in_block(parser, block, start);
  }
  // Another spelling of the ops around this one would only meet the same error again.
  parser->state->is_final = true;
  return false;
}

static bool define_argument(TcParser *parser, TcBlock *block, TcArgument argument) {
  if (!argument.type)
    return tc_parse_fail_at(parser, argument.name.start, "the value for %.*s is not defined",
                            TC_SPAN_ARGS(argument.name));
  tc_block_add_argument(parser->context, block, argument.type);
  return tc_define_values(parser, argument.name, tc_values_from(block->arguments, block->arguments.count - 1));
}

static bool parse_block_header(TcParser *parser, TcRegion *region) {
  TcSpan label;
  if (!tc_parse_sigil_name(parser, '^', &label)) return false;
  TcBlock *block = tc_block_named(parser, label);
  if (block->region)
    return tc_parse_fail_at(parser, label.start, "the block %.*s is already defined", TC_SPAN_ARGS(label));
  tc_region_append(region, block);
  if (tc_accept(parser, "(") && !tc_accept(parser, ")")) {
    do {
      TcArgument argument;
      if (!tc_parse_argument_name(parser, &argument.name) || !tc_expect(parser, ":")) return false;
      argument.type = tc_parse_type(parser);
      if (!argument.type || !tc_skip_location(parser) || !define_argument(parser, block, argument)) return false;
    } while (tc_accept(parser, ","));
    if (!tc_expect(parser, ")")) return false;
  }
  return tc_expect(parser, ":");
}

static bool parse_blocks(TcParser *parser, TcRegion *region, TcArgumentList arguments, bool needs_block) {
  if (arguments.count > 0 || !(tc_at(parser, "^") || (tc_at(parser, "}") && !needs_block))) {
    tc_region_add_block(parser->context, region, (TcTypeList){0});
  }
  for (int i = 0; i < arguments.count; i++) {
    if (!define_argument(parser, region->first, arguments.items[i])) return false;
  }
  while (!tc_accept(parser, "}")) {
    if (tc_peek(parser) == '\0') return tc_fail_expecting(parser, "'}'");
    if (!(tc_at(parser, "^") ? parse_block_header(parser, region) : tc_parse_op(parser, region->last))) return false;
  }
  return true;
}

bool tc_parse_region(TcParser *parser, TcOpDraft *draft, TcArgumentList arguments) {
  // In generic form `{}` is an empty region, and follows a parenthesis or a comma; elsewhere it is an empty block.
  const char *before = parser->cursor - 1;
  while (*before == ' ' || *before == '\t') before--;
  bool needs_block = *before != '(' && *before != ',';
  if (!tc_expect(parser, "{") || !tc_nest(parser)) return false;
  TcRegion *region = tc_region_create(parser->context);
  TC_PUSH(parser->arena, &draft->regions, region);
  tc_enter_scope(parser, parser->state->op->def->traits & TC_ISOLATED);
  bool ok = tc_leave_scope(parser, parse_blocks(parser, region, arguments, needs_block));
  tc_unnest(parser);
  parser->state->regions_read++;
  return ok;
}
