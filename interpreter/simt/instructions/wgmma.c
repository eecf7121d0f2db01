// wgmma: four warps' product of matrices in shared memory. Each warp makes its own 16 rows, and waits for those.
#include "interpreter/simt/instructions/fragments.h"

enum { GROUP_WARPS = 4, WARP_ROWS = 16, CORE_LINES = 8, CHUNK = 16, DEPTH_BYTES = 32 };
// The sum comes next, and then A's descriptor or its fragment.
enum { DESCRIPTOR_OF_B, ADDS, SUM };

typedef struct GroupProduct {
  TcProductShape shape;
  bool has_a_in_registers;
  bool is_transposed[2]; // A's rows, or B's columns, are neighbours in memory.
  bool is_negated;
} GroupProduct;

typedef struct Descriptor {
  uint64_t start;
  uint64_t leading;
  uint64_t stride;
  int swizzle; // In bytes, or 16 for none.
} Descriptor;

static bool read_descriptor(TcWarp *warp, TcRegister source, Descriptor *descriptor) {
  enum { FIELD = (1 << 14) - 1, BASE_OFFSET_SHIFT = 49 };
  static const int swizzles[] = {CHUNK, 128, 64, 32};
  int64_t value = 0;
  if (!tc_read_uniform(warp, source, TC_ALL_LANES, "matrix descriptor", &value)) return false;
  uint64_t bits = (uint64_t)value;
  *descriptor = (Descriptor){(bits & FIELD) * CHUNK, (bits >> 16 & FIELD) * CHUNK, (bits >> 32 & FIELD) * CHUNK,
                             swizzles[bits >> 62]};
  return (bits >> BASE_OFFSET_SHIFT & 7) == 0 ||
         tc_unchecked(warp->exec, "has a descriptor with a base offset, which is not supported");
}

// A line is a row of A or a column of B.
static uint64_t address_of(const Descriptor *descriptor, bool is_transposed, uint64_t line, uint64_t k, uint64_t size) {
  uint64_t width = (uint64_t)descriptor->swizzle;
  uint64_t major = is_transposed ? line * size : k * size;
  uint64_t minor = is_transposed ? k : line;
  // With no swizzle, a transposed matrix has the two offsets the other way round.
  bool swaps = is_transposed && width == CHUNK;
  uint64_t address = descriptor->start + minor / CORE_LINES * (swaps ? descriptor->leading : descriptor->stride) +
                     minor % CORE_LINES * width + major / width * (swaps ? descriptor->stride : descriptor->leading) +
                     major % width;
  return tc_generic_address(TC_SPACE_SHARED, tc_swizzle(address, descriptor->swizzle));
}

static void put_chunk(TcMatrix *matrix, const TcWarpAccess *access, int lane, int position, int step) {
  const uint8_t *bytes = &access->bytes[(size_t)lane * CHUNK];
  bool is_plain = !(access->undefined_lanes >> lane & 1);
  for (int byte = 0; byte < CHUNK; byte += matrix->size, position += step) {
    if (is_plain && matrix->size == 2) {
      memcpy(matrix->bytes + (size_t)position * 2, bytes + byte, 2);
    } else {
      tc_set_matrix_element(matrix, position, tc_get_element(access, lane, byte, matrix->size));
    }
  }
}

static bool read_from_shared(TcWarp *warp, const GroupProduct *plan, TcProduct *product, TcMatrixRole role,
                             TcRegister source) {
  Descriptor descriptor;
  if (!read_descriptor(warp, source, &descriptor)) return false;
  TcMatrix *matrix = &product->matrices[role];
  bool is_transposed = plan->is_transposed[role];
  int lines = role == TC_MATRIX_A ? WARP_ROWS : plan->shape.columns;
  int first_line = role == TC_MATRIX_A ? warp->number % GROUP_WARPS * WARP_ROWS : 0;
  int line_step = role == TC_MATRIX_A ? plan->shape.depth : 1;
  int k_step = role == TC_MATRIX_A ? 1 : lines;
  int per_chunk = CHUNK / matrix->size;
  int chunks_across = (is_transposed ? lines : plan->shape.depth) / per_chunk;
  int chunk_count = lines * DEPTH_BYTES / CHUNK;
  for (int first = 0; first < chunk_count; first += TC_WARP_SIZE) {
    TcWarpAccess access;
    int count = chunk_count - first < TC_WARP_SIZE ? chunk_count - first : TC_WARP_SIZE;
    tc_begin_access(&access, TC_ACCESS_READ, TC_ALL_LANES >> (TC_WARP_SIZE - count), CHUNK);
    tc_join_group(warp, &access, TC_PRODUCTS);
    access.agents = TC_ALL_LANES;
    access.is_in_async_proxy = true;
    int positions[TC_WARP_SIZE];
    for (int lane = 0; lane < count; lane++) {
      int across = (first + lane) % chunks_across * per_chunk;
      int down = (first + lane) / chunks_across;
      int line = is_transposed ? across : down;
      int k = is_transposed ? down : across;
      access.addresses[lane] = address_of(&descriptor, is_transposed, (uint64_t)first_line + (uint64_t)line,
                                          (uint64_t)k, (uint64_t)matrix->size);
      positions[lane] = line * line_step + k * k_step;
    }
    if (!tc_access_memory(warp, &access)) return false;
    for (int lane = 0; lane < count; lane++)
      put_chunk(matrix, &access, lane, positions[lane], is_transposed ? line_step : k_step);
  }
  return true;
}

static TcProgress run_fence(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  (void)instruction;
  (void)lanes;
  for (int i = 0; i < warp->block->kernel->register_count; i++) {
    if (warp->states[i].product == 0) warp->states[i].product = TC_FENCED;
  }
  warp->fenced_products = warp->committed[TC_PRODUCTS][0] + 1;
  return TC_DONE;
}

// LLVM moves arithmetic across the fence, and ptxas puts it back, so one anywhere in the open group will do.
static bool require_fence(TcWarp *warp, TcRegisters operands) {
  if (warp->fenced_products > warp->committed[TC_PRODUCTS][0]) return true;
  bool needs_one = warp->fenced_products == 0;
  for (int i = 0; i < operands.count; i++) needs_one |= warp->states[operands.items[i]].product == 0;
  if (!needs_one) return true;
  tc_undefined(warp->exec, TC_FINDING_RACE, -1, "uses registers that no wgmma.fence has handed to the tensor cores");
  return tc_in_lane(warp, 0);
}

static bool multiply(TcWarp *warp, const TcInstruction *instruction, TcProduct *product) {
  const GroupProduct *plan = instruction->plan;
  const TcRegister *sources = instruction->sources.items;
  const TcRegister *a = sources + SUM + instruction->results.count;
  int64_t adds = 0;
  warp->block->serial++;
  if (!tc_read_uniform(warp, sources[ADDS], TC_ALL_LANES, "predicate", &adds) ||
      !read_from_shared(warp, plan, product, TC_MATRIX_B, sources[DESCRIPTOR_OF_B]) ||
      (!plan->has_a_in_registers && !read_from_shared(warp, plan, product, TC_MATRIX_A, *a)))
    return false;
  int first = adds ? SUM : SUM + instruction->results.count;
  int end = instruction->sources.count - !plan->has_a_in_registers;
  if (!require_fence(warp, (TcRegisters){instruction->sources.items + first, end - first, 0})) return false;
  if (plan->has_a_in_registers) tc_read_fragment(warp, product, TC_MATRIX_A, a);
  // Products that are in flight follow one another, so this one sees their sums.
  uint32_t finished = warp->finished_products;
  warp->finished_products = UINT32_MAX;
  if (adds) tc_read_fragment(warp, product, TC_MATRIX_SUM, sources + SUM);
  warp->finished_products = finished;
  if (!tc_multiply(warp, product, plan->is_negated, instruction->results.items)) return false;
  for (int i = 0; i < instruction->results.count; i++)
    warp->states[instruction->results.items[i]].product = warp->committed[TC_PRODUCTS][0] + 1;
  return true;
}

static TcProgress run_product(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const GroupProduct *plan = instruction->plan;
  TcProgress progress = tc_gather_warp(warp, lanes);
  if (progress != TC_DONE) return progress;
  TcProduct product;
  bool ok = tc_begin_product(warp, &plan->shape, &product) && multiply(warp, instruction, &product);
  tc_end_product(&product);
  return ok;
}

// Floats have two signs after the predicate, and 16-bit ones then say which operands in memory are transposed.
static bool read_options(TcPtxDecoder *decoder, GroupProduct *plan) {
  enum { FIRST_OPTION = 4 };
  TcScalarType operand = plan->shape.types[TC_MATRIX_A].scalar;
  int next = FIRST_OPTION;
  for (int i = 0; operand.format && i < 2; i++) plan->is_negated ^= tc_ptx_immediate(decoder, next++) == -1;
  for (TcMatrixRole role = plan->has_a_in_registers; operand.width == 16 && role <= TC_MATRIX_B; role++)
    plan->is_transposed[role] = tc_ptx_immediate(decoder, next++);
  return tc_ptx_has_arguments(decoder, next, next);
}

static void decode_product(TcPtxDecoder *decoder) {
  const TcScalarType word = {.width = 32};
  GroupProduct plan = {.has_a_in_registers = tc_ptx_argument(decoder, 1)->kind == TC_PTX_LIST};
  if (!tc_ptx_take_product(decoder, &plan.shape) || plan.shape.rows != GROUP_WARPS * WARP_ROWS ||
      plan.shape.depth * plan.shape.types[TC_MATRIX_A].scalar.width != DEPTH_BYTES * 8 ||
      plan.shape.types[TC_MATRIX_SUM].scalar.width > 32 || !read_options(decoder, &plan)) {
    tc_ptx_refuse(decoder);
    return;
  }
  plan.shape.rows = WARP_ROWS;
  TcRegisters sum = tc_ptx_sources(decoder, 0, word);
  TcRegisters a = tc_ptx_sources(decoder, 1, plan.has_a_in_registers ? word : (TcScalarType){.width = 64});
  if (sum.count != tc_fragment_size(&plan.shape, TC_MATRIX_SUM) ||
      (plan.has_a_in_registers && a.count != tc_fragment_size(&plan.shape, TC_MATRIX_A)))
    tc_ptx_refuse(decoder);
  TcRegisters sources = TC_REGISTERS(tc_ptx_source(decoder, 2, 64), tc_ptx_source(decoder, 3, 1));
  for (int i = 0; i < sum.count + a.count; i++)
    TC_PUSH(&decoder->builder->scratch, &sources, i < sum.count ? sum.items[i] : a.items[i - sum.count]);
  tc_add_instruction(decoder->builder, (TcInstruction){run_product, .results = tc_ptx_targets(decoder, 0, 32, false),
                                                       .sources = sources, .plan = TC_PLAN(decoder->builder, plan)});
}

bool tc_decode_wgmma(TcPtxDecoder *decoder) {
  enum { PRODUCT, COMMIT, WAIT, FENCE };
  if (!tc_ptx_is(decoder, "wgmma")) return false;
  int form = tc_ptx_take_one_of(decoder->suffixes, "mma_async commit_group wait_group fence");
  if (form == PRODUCT) decode_product(decoder);
  if (form == FENCE) tc_add_instruction(decoder->builder, (TcInstruction){.run = run_fence});
  if (form == COMMIT) tc_add_commit(decoder->builder, TC_PRODUCTS);
  if (form == WAIT) tc_add_group_wait(decoder->builder, TC_PRODUCTS, tc_ptx_immediate(decoder, 0));
  if (form != PRODUCT &&
      (form < 0 || !tc_ptx_take(decoder->suffixes, "sync") || !tc_ptx_take(decoder->suffixes, "aligned")))
    tc_ptx_refuse(decoder);
  return true;
}
