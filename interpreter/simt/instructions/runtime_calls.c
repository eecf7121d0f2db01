// The functions that CUDA gives a kernel, vprintf and __assertfail, and traps.
#include <inttypes.h>

#include "interpreter/simt/machine/memory.h"
#include "interpreter/simt/translate/ptx_decoder.h"

enum { LONGEST_STRING = 1 << 12 };

static bool read_value(TcWarp *warp, int lane, uint64_t address, int size, TcBits *bits) {
  TcWarpAccess access;
  tc_begin_access(&access, TC_ACCESS_READ, UINT32_C(1) << lane, size);
  access.addresses[lane] = address;
  if (!tc_access_memory(warp, &access)) return false;
  *bits = tc_get_element(&access, lane, 0, size);
  return true;
}

static bool read_string(TcWarp *warp, int lane, uint64_t address, TcText *out) {
  for (int i = 0; i < LONGEST_STRING; i++) {
    TcBits character;
    if (!read_value(warp, lane, address + (uint64_t)i, 1, &character)) return false;
    if (character.value == 0) break;
    tc_text_add_char(out, (char)character.value);
  }
  return true;
}

// `field` is what stands between the % and the length, which has been checked to be flags and short numbers.
static bool print_field(TcWarp *warp, int lane, TcSpan field, char conversion, TcBits bits, TcText *out) {
  TcText format = {0};
  TcText string = {0};
  bool is_float = strchr("fFeEgGaA", conversion);
  bool ok = conversion != 's' || read_string(warp, lane, (uint64_t)bits.value, &string);
  tc_text_format(&format, "%%%.*s%s%c", TC_SPAN_ARGS(field), strchr("diuoxX", conversion) ? "ll" : "", conversion);
  if (bits.undefined) {
    tc_text_add(out, "poison");
  } else if (conversion == 's') {
    tc_text_format(out, format.bytes, tc_text_string(&string));
  } else if (conversion == 'c') {
    tc_text_format(out, format.bytes, (int)bits.value);
  } else if (conversion == 'p') {
    tc_text_format(out, "0x%016" PRIx64, (uint64_t)bits.value);
  } else if (is_float) {
    tc_text_format(out, format.bytes, tc_double_from_bits((uint64_t)bits.value));
  } else {
    tc_text_format(out, format.bytes, (long long)bits.value);
  }
  tc_text_free(&format);
  tc_text_free(&string);
  return ok;
}

static TcSpan take_field(const char **at) {
  TcSpan field = {*at, strspn(*at, "-+ #0")};
  for (int part = 0; part < 2; part++) {
    size_t digits = strspn(field.start + field.length, "0123456789");
    field.length += digits <= 2 ? digits : 0;
    field.length += part == 0 && field.start[field.length] == '.';
  }
  *at += field.length;
  return field;
}

// Each value is aligned to its own size.
static bool print_formatted(TcWarp *warp, int lane, const char *format, uint64_t values, TcText *out) {
  for (const char *at = format; *at; at++) {
    bool starts_field = *at == '%';
    at += starts_field;
    if (!starts_field || *at == '%') {
      tc_text_add_char(out, *at);
      continue;
    }
    TcSpan field = take_field(&at);
    bool is_long = *at == 'l' || *at == 'z';
    at += strspn(at, "hlz");
    if (!*at || !strchr("diuoxXcpsfFeEgGaA", *at))
      return tc_unchecked(warp->exec, "has a format that is not supported");
    int size = is_long || !strchr("diuoxXc", *at) ? 8 : 4;
    values = (values + (uint64_t)size - 1) / (uint64_t)size * (uint64_t)size;
    TcBits bits;
    if (!read_value(warp, lane, values, size, &bits)) return false;
    if (size == 4 && strchr("uoxX", *at)) bits.value = (uint32_t)bits.value;
    if (!print_field(warp, lane, field, *at, bits, out)) return false;
    values += (uint64_t)size;
  }
  return true;
}

static TcProgress run_print(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcRegister *sources = instruction->sources.items;
  bool ok = tc_require_lanes(warp, sources[0], lanes, "format") && tc_needs_order(warp->exec);
  TC_EACH_LANE (lane, lanes) {
    TcText format = {0};
    TcText text = {0};
    ok = ok && read_string(warp, lane, warp->registers[sources[0]][lane].bits, &format) &&
         print_formatted(warp, lane, tc_text_string(&format), warp->registers[sources[1]][lane].bits, &text);
    if (ok && warp->exec->options->printed) tc_text_add(warp->exec->options->printed, tc_text_string(&text));
    tc_text_free(&format);
    tc_text_free(&text);
  }
  return ok;
}

static TcProgress run_failed_assertion(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  int lane = tc_next_lane(lanes, 0);
  TcText message = {0};
  if (read_string(warp, lane, warp->registers[instruction->sources.items[0]][lane].bits, &message)) {
    tc_undefined(warp->exec, TC_FINDING_ASSERT, -1, "fails an assertion: %s", tc_text_string(&message));
    tc_in_lane(warp, lane);
  }
  tc_text_free(&message);
  return TC_FAILED;
}

bool tc_add_runtime_call(TcCodeBuilder *builder, TcSpan name, TcRegisters arguments) {
  bool prints = tc_span_is(name, "vprintf") && arguments.count == 2;
  bool fails = tc_span_is(name, "__assertfail") && arguments.count > 0;
  if (prints || fails)
    tc_add_instruction(builder, (TcInstruction){prints ? run_print : run_failed_assertion, .sources = arguments});
  return prints || fails;
}

typedef struct Trap {
  TcFindingKind kind;
  const char *what;
} Trap;

static TcProgress run_trap(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Trap *trap = instruction->plan;
  return tc_undefined(warp->exec, trap->kind, -1, "%s", trap->what) || tc_in_lane(warp, tc_next_lane(lanes, 0));
}

void tc_add_trap(TcCodeBuilder *builder, TcFindingKind kind, const char *what) {
  Trap trap = {kind, what};
  tc_add_instruction(builder, (TcInstruction){run_trap, .plan = TC_PLAN(builder, trap)});
}
