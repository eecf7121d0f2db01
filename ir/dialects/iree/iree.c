#include "ir/dialects/iree/iree.h"

#include "ir/fragment.h"
#include "ir/text/parser_state.h"

static const TcType *type_from_text(TcContext *context, const char *text) {
  const TcAttr *attr = tc_parse_attr_text(context, text, &(TcError){0});
  return attr && attr->kind == TC_ATTR_TYPE ? attr->type : NULL;
}

TcDispatchTensor tc_dispatch_tensor(TcContext *context, const TcType *type) {
  bool is_named =
      tc_type_is_named(type, "iree_tensor_ext.dispatch.tensor") || tc_type_is_named(type, "flow.dispatch.tensor");
  const char *colon = is_named && type->parameters ? strchr(type->parameters, ':') : NULL;
  const TcType *tensor = colon ? type_from_text(context, colon + 1) : NULL;
  if (!tensor || tensor->kind != TC_TYPE_TENSOR || tensor->rank == TC_UNRANKED) return (TcDispatchTensor){0};
  return (TcDispatchTensor){tensor, !tc_starts_with(type->parameters, "writeonly"),
                            !tc_starts_with(type->parameters, "readonly")};
}

static const TcTerm *find_key(const TcTerm *term, const char *key) {
  const TcTerm *found = tc_term_with_key(term, key);
  for (int i = 0; term && !found && i < term->parts.count; i++) found = find_key(term->parts.items[i], key);
  return found;
}

// Each differs from the others.
static bool read_axes(const TcTerm *list, int rank, int *axes) {
  unsigned seen = 0;
  for (int i = 0; i < list->parts.count; i++) {
    int64_t axis = 0;
    if (!tc_term_is_int(list->parts.items[i], &axis) || axis < 0 || axis >= rank || (seen >> axis & 1)) return false;
    seen |= 1U << axis;
    axes[i] = (int)axis;
  }
  return true;
}

TcDataTiling tc_data_tiling(const TcType *tensor) {
  enum { KEY_COUNT = 3, LARGEST_TILE = 1 << 16 };
  TcDataTiling plain = {.is_known = !tensor->layout};
  for (int i = 0; i < tensor->rank; i++) plain.outer_order[i] = i;
  const TcTerm *encoding = tensor->layout ? tensor->layout->term : NULL;
  plain.is_known |= tc_term_is(encoding, "#iree_encoding.identity");
  const TcTerm *info = find_key(encoding, "encoding_info");
  const TcTerm *axes = tc_term_with_key(info, "innerDimsPos");
  const TcTerm *tiles = tc_term_with_key(info, "innerTileSizes");
  const TcTerm *order = tc_term_with_key(info, "outerDimsPerm");
  if (!axes || !tiles || !order || info->parts.count != KEY_COUNT || tiles->parts.count != axes->parts.count)
    return plain;

  TcDataTiling tiling = plain;
  tiling.tile_count = axes->parts.count;
  tiling.is_known = tensor->rank + tiling.tile_count <= TC_MAX_RANK && read_axes(axes, tensor->rank, tiling.axes) &&
                    (order->parts.count == 0 || order->parts.count == tensor->rank) &&
                    read_axes(order, tensor->rank, tiling.outer_order);
  for (int i = 0; tiling.is_known && i < tiling.tile_count; i++)
    tiling.is_known = tc_term_is_int(tiles->parts.items[i], &tiling.tiles[i]) && tiling.tiles[i] > 0 &&
                      tiling.tiles[i] <= LARGEST_TILE;
  return tiling.is_known ? tiling : plain;
}

int tc_tiled_shape(const TcDataTiling *tiling, int rank, const int64_t *sizes, int64_t *tiled) {
  int64_t outer[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) outer[i] = sizes[i];
  for (int i = 0; i < tiling->tile_count; i++) {
    int64_t size = sizes[tiling->axes[i]];
    outer[tiling->axes[i]] = (size / tiling->tiles[i]) + (size % tiling->tiles[i] != 0);
    tiled[rank + i] = tiling->tiles[i];
  }
  for (int i = 0; i < rank; i++) tiled[i] = outer[tiling->outer_order[i]];
  return rank + tiling->tile_count;
}

bool tc_parse_dynamic_sizes(TcParser *parser, TcValueList *sizes) {
  if (parser->cursor[0] != '{' || parser->cursor[1] != '%') return true;
  return tc_expect(parser, "{") && tc_parse_operands(parser, sizes) && tc_expect(parser, "}");
}

bool tc_parse_dims(TcParser *parser, TcOpDraft *draft) {
  tc_peek(parser);
  return tc_parse_dynamic_sizes(parser, &draft->operands[tc_field_index(parser->state->op->operands, tc_span("dims"))]);
}

bool tc_verify_dims(const TcOp *op, const char *group, TcTypeList types, TcError *error) {
  int needed = 0;
  for (int i = 0; i < types.count; i++) {
    const TcType *type = types.items[i];
    if (type->rank == TC_UNRANKED) return tc_op_error(op, error, "needs ranked tensors");
    if (type->kind == TC_TYPE_TENSOR || type->kind == TC_TYPE_MEMREF) needed += tc_type_dynamic_count(type);
  }
  int given = tc_op_group(op, group).count;
  return given == needed || tc_op_error(op, error, "has %d sizes for %d dynamic axes", given, needed);
}

bool tc_parse_count_region(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  return tc_expect(parser, "(") && tc_parse_typed_arguments(parser, &arguments) &&
         tc_parse_optional_results(parser, &(TcTypeList){0}) && tc_parse_region(parser, draft, arguments);
}

// An argument that nothing imports shows only in `iree.abi.declaration`: "sync func @f(%input0: tensor<4xf32>) -> ...".
static const TcType *declared_input(TcParser *parser, const TcOpDraft *draft, int index) {
  const TcAttr *reflection = tc_attr_dict_get(draft->attributes, "iree.reflection");
  const TcAttr *text = reflection && reflection->kind == TC_ATTR_DICTIONARY
                           ? tc_attr_dict_get(reflection->entries, "iree.abi.declaration")
                           : NULL;
  const char *at = text && text->kind == TC_ATTR_STRING ? text->string : NULL;
  for (int i = 0; at && i <= index; i++) at = strchr(at + 1, '%');
  at = at ? strstr(at, ": tensor<") : NULL;
  if (!at) return NULL;
  return type_from_text(parser->context, tc_arena_string(parser->arena, at + 2, strcspn(at, ">") - 1));
}

static const TcType *imported_type(TcParser *parser, const TcOpDraft *draft, const TcValue *view) {
  const TcType *type = NULL;
  for (const TcUse *use = view->uses; use; use = use->next) {
    if (tc_op_is(use->user, TC_OP_HAL_TENSOR_IMPORT) && use->user->results.count == 1) {
      type = tc_op_result(use->user)->type;
    } else if (!tc_op_is(use->user, TC_OP_HAL_BUFFER_VIEW_DIM)) {
      return NULL;
    }
  }
  return type ? type : declared_input(parser, draft, view->index);
}

bool tc_unwrap_buffer_views(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *signature = tc_attr_dict_get(draft->attributes, "function_type");
  const TcRegion *body = draft->regions.count == 1 ? draft->regions.items[0] : NULL;
  if (!body || !body->first || !signature || signature->kind != TC_ATTR_TYPE) return true;
  bool has_changed = false;
  for (int i = 0; i < body->first->arguments.count; i++) {
    TcValue *argument = body->first->arguments.items[i];
    const TcType *type =
        tc_type_is_named(argument->type, "hal.buffer_view") ? imported_type(parser, draft, argument) : NULL;
    if (type) argument->type = type;
    has_changed |= type != NULL;
  }
  TcTypeList results = signature->type->results;
  TC_EACH_BLOCK (block, body) {
    if (!block->last || !tc_op_has_trait(block->last, TC_RETURN)) continue;
    for (int i = 0; i < block->last->operands.count; i++) {
      TcValue *value = block->last->operands.items[i];
      if (!tc_op_is(value->op, TC_OP_HAL_TENSOR_EXPORT) || value->op->operands.count == 0) continue;
      value->type = value->op->operands.items[0]->type;
      has_changed = true;
    }
    if (has_changed) results = tc_types_of(parser->arena, block->last->operands);
  }
  const TcType *type = tc_type_function(parser->context, tc_types_of(parser->arena, body->first->arguments), results);
  if (has_changed) tc_draft_set_attr(parser, draft, "function_type", tc_attr_type(parser->context, type));
  return true;
}
