// Instructions that are a few simpler ones: carries, and the conversion of addresses.
#include "interpreter/simt/translate/ptx_decoder.h"

static bool has_suffix(const TcPtxDecoder *decoder, const char *suffix) {
  for (int i = 0; i < decoder->suffixes->count; i++) {
    if (tc_span_is(decoder->suffixes->items[i], suffix)) return true;
  }
  return false;
}

// Gives `first` plus or less `second`, and adds the carry or the borrow to the predicate `carries`.
static TcRegister add_with_carry(TcCodeBuilder *builder, bool subtracts, int width, TcRegister first, TcRegister second,
                                 TcRegister *carries) {
  TcRegister result =
      tc_compute_integer(builder, subtracts ? "arith.subi" : "arith.addi", width, TC_REGISTERS(first, second));
  TcRegister own = tc_compare(builder, TC_UNSIGNED_LESS, width, subtracts ? first : result, subtracts ? second : first);
  *carries = tc_compute_integer(builder, "arith.ori", 1, TC_REGISTERS(*carries, own));
  return result;
}

static void decode_carry(TcPtxDecoder *decoder, bool takes_carry) {
  TcCodeBuilder *builder = decoder->builder;
  bool multiplies = decoder->statement.name.start[0] == 'm';
  bool subtracts = decoder->statement.name.start[0] == 's';
  TcPtxType type = tc_ptx_type(decoder);
  int width = type.scalar.width;
  if (type.scalar.format || !tc_ptx_has_arguments(decoder, 3 + multiplies, 3 + multiplies)) {
    tc_ptx_refuse(decoder);
    return;
  }
  if (!decoder->carry) decoder->carry = tc_new_register(builder);
  TcRegister first = tc_ptx_source(decoder, 1, width);
  if (multiplies) {
    bool is_high = tc_ptx_take_one_of(decoder->suffixes, "lo hi") == 1;
    const char *product = !is_high ? "arith.muli" : type.is_signed ? "mulhi" : "tt.mulhiui";
    first = tc_compute_integer(builder, product, width, TC_REGISTERS(first, tc_ptx_source(decoder, 2, width)));
  }
  TcRegister carries = tc_constant(builder, 0);
  TcRegister result =
      add_with_carry(builder, subtracts, width, first, tc_ptx_source(decoder, 2 + multiplies, width), &carries);
  if (takes_carry) result = add_with_carry(builder, subtracts, width, result, decoder->carry, &carries);
  if (tc_ptx_take(decoder->suffixes, "cc")) tc_add_move(builder, decoder->carry, carries);
  tc_ptx_assign(decoder, tc_ptx_argument(decoder, 0), result, width, false);
}

static void decode_address_conversion(TcPtxDecoder *decoder) {
  bool is_to_space = tc_ptx_take(decoder->suffixes, "to");
  TcAddressSpace space = tc_ptx_take_space(decoder->suffixes);
  int width = tc_ptx_type(decoder).scalar.width;
  TcRegister address = tc_ptx_source(decoder, 1, 64);
  TcRegister converted = (is_to_space ? tc_from_generic : tc_to_generic)(decoder->builder, address, space);
  if (width != 64) tc_ptx_refuse(decoder);
  tc_ptx_assign(decoder, tc_ptx_argument(decoder, 0), converted, 64, false);
}

static void decode_space_test(TcPtxDecoder *decoder) {
  enum { WINDOW_SHIFT = 32 };
  TcCodeBuilder *builder = decoder->builder;
  TcAddressSpace space = tc_ptx_take_space(decoder->suffixes);
  TcRegister window = tc_compute_integer(
      builder, "arith.shrui", 64, TC_REGISTERS(tc_ptx_source(decoder, 1, 64), tc_constant(builder, WINDOW_SHIFT)));
  bool is_global = space == TC_SPACE_GLOBAL;
  TcRegister own = tc_constant(builder, (int64_t)(tc_window_of(is_global ? TC_SPACE_SHARED : space) >> WINDOW_SHIFT));
  if (!is_global && !tc_window_of(space)) tc_ptx_refuse(decoder);
  tc_ptx_assign(decoder, tc_ptx_argument(decoder, 0),
                tc_compare(builder, is_global ? TC_UNSIGNED_LESS : TC_EQUAL, 64, window, own), 1, false);
}

bool tc_decode_compound(TcPtxDecoder *decoder) {
  bool takes_carry = tc_ptx_is(decoder, "addc") || tc_ptx_is(decoder, "subc") || tc_ptx_is(decoder, "madc");
  bool may_give_carry = tc_ptx_is(decoder, "add") || tc_ptx_is(decoder, "sub") || tc_ptx_is(decoder, "mad");
  if (takes_carry || (may_give_carry && has_suffix(decoder, "cc"))) {
    decode_carry(decoder, takes_carry);
  } else if (tc_ptx_is(decoder, "cvta")) {
    decode_address_conversion(decoder);
  } else if (tc_ptx_is(decoder, "isspacep")) {
    decode_space_test(decoder);
  } else if (tc_ptx_is(decoder, "createpolicy")) {
    // A policy for the caches changes no result.
    decoder->suffixes->count = 0;
    tc_ptx_assign(decoder, tc_ptx_argument(decoder, 0), tc_constant(decoder->builder, 0), 64, false);
  } else {
    return false;
  }
  return true;
}
