// ldmatrix and stmatrix. Each of the first lanes names a row of an 8x8 matrix of 16-bit elements.
#include "interpreter/simt/instructions/async.h"

enum { ROWS = 8, ROW_BYTES = 16, QUAD = 4, ELEMENT = 2, WORD = 4 };

typedef struct MatrixMove {
  TcPtxAddress address;
  int count;
  bool transposes;
} MatrixMove;

// Between the rows, and the words that each lane holds: two neighbours in a row, or in a column if it transposes.
static void rearrange(const MatrixMove *plan, TcWarpAccess *rows, TcWarpAccess *words, bool is_load) {
  int size = plan->transposes ? ELEMENT : WORD;
  bool is_plain = !rows->undefined_lanes && !words->undefined_lanes;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    for (int own = 0; own < plan->count * WORD; own += size) {
      int line = lane / QUAD;
      int along = lane % QUAD * 2 + own % WORD / ELEMENT;
      int row = own / WORD * ROWS + (plan->transposes ? along : line);
      int byte = (plan->transposes ? line : along) * ELEMENT;
      uint8_t *in_row = &rows->bytes[row * ROW_BYTES + byte];
      uint8_t *in_word = &words->bytes[lane * words->size + own];
      if (is_plain && size == WORD) {
        memcpy(is_load ? in_word : in_row, is_load ? in_row : in_word, WORD);
      } else if (is_plain) {
        memcpy(is_load ? in_word : in_row, is_load ? in_row : in_word, ELEMENT);
      } else if (is_load) {
        tc_put_element(words, lane, own, size, tc_get_element(rows, row, byte, size));
      } else {
        tc_put_element(rows, row, byte, size, tc_get_element(words, lane, own, size));
      }
    }
  }
}

static TcProgress run_move(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const MatrixMove *plan = instruction->plan;
  TcProgress progress = tc_gather_warp(warp, lanes);
  if (progress != TC_DONE) return progress;
  bool is_load = instruction->results.count > 0;
  TcWarpAccess rows;
  TcWarpAccess words;
  tc_begin_access(&rows, is_load ? TC_ACCESS_READ : TC_ACCESS_WRITE,
                  TC_ALL_LANES >> (TC_WARP_SIZE - plan->count * ROWS), ROW_BYTES);
  tc_begin_access(&words, rows.kind, lanes, plan->count * WORD);
  rows.agents = lanes;
  if (!tc_set_addresses(warp, &rows, plan->address.space, instruction->sources.items[0], plan->address.offset))
    return TC_FAILED;
  if (!is_load) {
    tc_pack_lanes(warp, &words, WORD, (TcRegisters){instruction->sources.items + 1, plan->count, 0});
    rearrange(plan, &rows, &words, false);
  }
  if (!tc_access_memory(warp, &rows)) return TC_FAILED;
  if (is_load) {
    rearrange(plan, &rows, &words, true);
    tc_unpack_lanes(warp, &words, WORD, instruction->results);
  }
  return TC_DONE;
}

bool tc_decode_matrix_move(TcPtxDecoder *decoder) {
  bool is_load = tc_ptx_is(decoder, "ldmatrix");
  if (!is_load && !tc_ptx_is(decoder, "stmatrix")) return false;
  TcPtxSuffixes *suffixes = decoder->suffixes;
  int form = tc_ptx_take_one_of(suffixes, "x1 x2 x4");
  MatrixMove plan = {tc_ptx_address(decoder, is_load, tc_ptx_take_space(suffixes)), form < 0 ? 0 : 1 << form,
                     tc_ptx_take(suffixes, "trans")};
  TcRegisters words =
      is_load ? tc_ptx_targets(decoder, 0, 32, false) : tc_ptx_sources(decoder, 1, (TcScalarType){.width = 32});
  if (!tc_ptx_take(suffixes, "sync") || !tc_ptx_take(suffixes, "aligned") || !tc_ptx_take(suffixes, "m8n8") ||
      !tc_ptx_take(suffixes, "b16") || words.count != plan.count)
    return tc_ptx_refuse(decoder);
  TcRegisters sources = TC_REGISTERS(plan.address.base);
  for (int i = 0; !is_load && i < words.count; i++) TC_PUSH(&decoder->builder->scratch, &sources, words.items[i]);
  tc_add_instruction(decoder->builder, (TcInstruction){run_move, .results = is_load ? words : (TcRegisters){0},
                                                       .sources = sources, .plan = TC_PLAN(decoder->builder, plan)});
  return true;
}
