// The ops of the gpu dialect that occur in tile-level and thread-level code.
#include "ir/text/parser.h"

// MLIR's generic form spells an enum as #gpu<dim x>. `words` are in the order of the row, and ended by NULL.
static bool upgrade_enum(TcParser *parser, TcOpDraft *draft, const char *name, const char *const *words) {
  const TcAttr *attr = tc_attr_dict_get(draft->attributes, name);
  for (int i = 0; words[i]; i++) {
    if (tc_attr_has_word(attr, words[i]))
      tc_draft_set_attr(parser, draft, name, tc_attr_int(parser->context, tc_type_integer(parser->context, 32), i));
  }
  return true;
}

static bool upgrade_dimension(TcParser *parser, TcOpDraft *draft) {
  return upgrade_enum(parser, draft, "dimension", (const char *[]){"x", "y", "z", NULL});
}

static bool upgrade_shuffle(TcParser *parser, TcOpDraft *draft) {
  return upgrade_enum(parser, draft, "mode", (const char *[]){"xor", "up", "down", "idx", NULL});
}

#define ALONG_AN_AXIS                                                                                                  \
  .results = "result", .attributes = "dimension:enum32(x,y,z) upper_bound:index?", .types = "result = index",          \
  .syntax = "$dimension {upper_bound $upper_bound} attr-dict", .upgrade = upgrade_dimension

static const TcOpDef ops[] = {
    {"gpu.barrier", .syntax = "attr-dict", .effects = TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for all the threads of a program.", .undefined = "Some threads of the block do not reach it."},
    {"gpu.thread_id", ALONG_AN_AXIS, .summary = "This thread's position in its block."},
    {"gpu.block_id", ALONG_AN_AXIS, .traits = TC_PROGRAM_ID, .summary = "This block's position in its grid."},
    {"gpu.block_dim", ALONG_AN_AXIS, .summary = "The size of a block."},
    {"gpu.grid_dim", ALONG_AN_AXIS, .summary = "The size of the grid."},
    {"gpu.global_id", ALONG_AN_AXIS, .summary = "This thread's position among all those of its grid."},
    {"gpu.lane_id", .results = "result", .attributes = "upper_bound:index?", .types = "result = index",
     .syntax = "{upper_bound $upper_bound} attr-dict", .summary = "This thread's position in its warp."},
    {"gpu.shuffle", .operands = "value:scalar|vector offset:i32 width:i32", .results = "shuffleResult valid",
     .attributes = "mode:enum32(xor,up,down,idx)",
     .types = "shuffleResult = value; offset = i32; width = i32; valid = i1",
     .syntax = "$mode $value, $offset, $width attr-dict : type($value)", .upgrade = upgrade_shuffle,
     .effects = TC_WRITES, .summary = "The value of another lane of the warp, and whether there is such a lane.",
     .undefined = "Some lanes of the warp do not reach it."},
};

const TcDialect tc_dialect_gpu = {"gpu", .ops = ops, .op_count = TC_COUNT(ops)};
