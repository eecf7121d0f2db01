// mma.sync: a warp's product of matrices that its registers hold.
#include "interpreter/simt/instructions/fragments.h"

static TcProgress run_mma(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcProductShape *shape = instruction->plan;
  TcProgress progress = tc_gather_warp(warp, lanes);
  if (progress != TC_DONE) return progress;
  TcProduct product;
  bool ok = tc_begin_product(warp, shape, &product);
  const TcRegister *next = instruction->sources.items;
  for (TcMatrixRole role = 0; ok && role < TC_MATRIX_COUNT; next += tc_fragment_size(shape, role++))
    tc_read_fragment(warp, &product, role, next);
  ok = ok && tc_multiply(warp, &product, false, instruction->results.items);
  tc_end_product(&product);
  return ok;
}

bool tc_decode_mma(TcPtxDecoder *decoder) {
  if (!tc_ptx_is(decoder, "mma")) return false;
  TcPtxSuffixes *suffixes = decoder->suffixes;
  TcProductShape shape = {0};
  TcPtxType addend;
  tc_ptx_take(suffixes, "rn");
  bool is_row_by_column = tc_ptx_take_one_of(suffixes, "row col") == 0 && tc_ptx_take(suffixes, "col");
  if (!is_row_by_column || !tc_ptx_take_product(decoder, &shape) || !tc_ptx_take_type(suffixes, &addend) ||
      addend.scalar.format != shape.types[TC_MATRIX_SUM].scalar.format || shape.rows > 16 || shape.columns != 8 ||
      !tc_ptx_has_arguments(decoder, 4, 4))
    return tc_ptx_refuse(decoder);
  TcRegisters sources = {0};
  for (TcMatrixRole role = 0; role < TC_MATRIX_COUNT; role++) {
    TcRegisters fragment =
        tc_ptx_sources(decoder, 1 + (int)role, (TcScalarType){.width = tc_register_width(&shape, role)});
    if (fragment.count != tc_fragment_size(&shape, role)) return tc_ptx_refuse(decoder);
    for (int i = 0; i < fragment.count; i++) TC_PUSH(&decoder->builder->scratch, &sources, fragment.items[i]);
  }
  TcRegisters results = tc_ptx_targets(decoder, 0, tc_register_width(&shape, TC_MATRIX_SUM), false);
  if (results.count != tc_fragment_size(&shape, TC_MATRIX_SUM)) return tc_ptx_refuse(decoder);
  tc_add_instruction(decoder->builder, (TcInstruction){run_mma, .results = results, .sources = sources,
                                                       .plan = TC_PLAN(decoder->builder, shape)});
  return true;
}
