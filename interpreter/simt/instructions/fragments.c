#include "interpreter/simt/instructions/fragments.h"

#include <stdlib.h>

#include "interpreter/kernels/dot.h"

enum { QUAD = 4, LINES = 8 };

static bool take_sizes(TcPtxSuffixes *suffixes, TcProductShape *shape) {
  enum { LARGEST = 256 };
  TcSpan word = tc_ptx_take_starting(suffixes, "m16n");
  if (word.length == 0) word = tc_ptx_take_starting(suffixes, "m64n");
  if (word.length == 0) word = tc_ptx_take_starting(suffixes, "m8n");
  int *sizes[] = {&shape->rows, &shape->columns, &shape->depth};
  const char *at = word.start;
  for (int i = 0; i < TC_COUNT(sizes); i++) {
    char *end = NULL;
    long size = *at == "mnk"[i] ? strtol(at + 1, &end, 10) : 0;
    if (size < 1 || size > LARGEST) return false;
    *sizes[i] = (int)size;
    at = end;
  }
  return at == word.start + word.length && shape->columns % LINES == 0;
}

bool tc_ptx_take_product(TcPtxDecoder *decoder, TcProductShape *shape) {
  TcPtxSuffixes *suffixes = decoder->suffixes;
  TcPtxType *types = shape->types;
  shape->saturates = tc_ptx_take(suffixes, "satfinite");
  if (!tc_ptx_take(suffixes, "sync") || !tc_ptx_take(suffixes, "aligned") || !take_sizes(suffixes, shape) ||
      !tc_ptx_take_type(suffixes, &types[TC_MATRIX_SUM]) || !tc_ptx_take_type(suffixes, &types[TC_MATRIX_A]) ||
      !tc_ptx_take_type(suffixes, &types[TC_MATRIX_B]))
    return false;
  TcScalarType a = types[TC_MATRIX_A].scalar;
  TcScalarType sum = types[TC_MATRIX_SUM].scalar;
  bool is_float =
      a.format && types[TC_MATRIX_B].scalar.format && sum.format && sum.width >= 16 && sum.format != &tc_tf32;
  bool is_integer = !a.format && !types[TC_MATRIX_B].scalar.format && !sum.format && a.width == 8 && sum.width == 32;
  return (is_float || is_integer) && a.width >= 8 && a.width == types[TC_MATRIX_B].scalar.width &&
         shape->depth * a.width % (QUAD * tc_register_width(shape, TC_MATRIX_A)) == 0;
}

int tc_register_width(const TcProductShape *shape, TcMatrixRole role) {
  return shape->types[role].scalar.width == 64 ? 64 : 32;
}

static int rows_of(const TcProductShape *shape, TcMatrixRole role) {
  return role == TC_MATRIX_B ? shape->depth : shape->rows;
}

static int columns_of(const TcProductShape *shape, TcMatrixRole role) {
  return role == TC_MATRIX_A ? shape->depth : shape->columns;
}

int tc_fragment_size(const TcProductShape *shape, TcMatrixRole role) {
  return rows_of(shape, role) * columns_of(shape, role) * shape->types[role].scalar.width /
         tc_register_width(shape, role) / TC_WARP_SIZE;
}

// A fragment is a list of panels of 8 lines. Each line belongs to a quad of lanes, and each of those has a few
// neighbouring elements. The panels of A and of the sum go down and then across, and the lines of B are its columns.
typedef struct Layout {
  int start;
  int line_step;
  int quad_step;
} Layout;

static Layout layout_of(const TcProductShape *shape, TcMatrixRole role, int element) {
  int run = role == TC_MATRIX_SUM ? 2 : tc_register_width(shape, role) / shape->types[role].scalar.width;
  int panel = element / run;
  int columns = columns_of(shape, role);
  if (role == TC_MATRIX_B) return (Layout){(panel * QUAD * run + element % run) * columns, 1, run * columns};
  int down = shape->rows / LINES;
  return (Layout){panel % down * LINES * columns + panel / down * QUAD * run + element % run, columns, run};
}

static int position_of(Layout layout, int lane) {
  return layout.start + lane / QUAD * layout.line_step + lane % QUAD * layout.quad_step;
}

bool tc_begin_product(TcWarp *warp, const TcProductShape *shape, TcProduct *product) {
  *product = (TcProduct){.shape = shape};
  int64_t total = 0;
  for (TcMatrixRole role = 0; role < TC_MATRIX_COUNT; role++) {
    TcMatrix *matrix = &product->matrices[role];
    matrix->size = tc_scalar_size(shape->types[role].scalar);
    matrix->data = tc_data_create(warp->exec, 2, (int64_t[]){rows_of(shape, role), columns_of(shape, role)});
    if (!matrix->data) return false;
    total += matrix->data->count;
  }
  product->storage = tc_data_create(warp->exec, 1, &total);
  if (!product->storage) return false;
  TcLane *next = product->storage->lanes;
  for (TcMatrix *matrix = product->matrices; matrix < product->matrices + TC_MATRIX_COUNT;
       next += matrix++->data->count)
    matrix->bytes = (uint8_t *)next;
  TcMatrix *sum = &product->matrices[TC_MATRIX_SUM];
  memset(sum->bytes, 0, (size_t)sum->data->count * (size_t)sum->size);
  return true;
}

void tc_end_product(TcProduct *product) {
  for (TcMatrixRole role = 0; role < TC_MATRIX_COUNT; role++) tc_data_release(product->matrices[role].data);
  tc_data_release(product->storage);
}

void tc_set_matrix_element(TcMatrix *matrix, int position, TcBits bits) {
  memcpy(matrix->bytes + (size_t)position * matrix->size, &bits.value, (size_t)matrix->size);
  if (tc_int_canonical(matrix->size * 8, bits.undefined)) tc_data_set_poison(matrix->data, position, bits.poison);
}

// With a size that is known here, each lane takes one store.
static inline void scatter(uint8_t *bytes, Layout layout, const TcLane *lanes, int shift, size_t size) {
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    uint64_t bits = lanes[lane].bits >> shift;
    memcpy(bytes + (size_t)position_of(layout, lane) * size, &bits, size);
  }
}

void tc_read_fragment(const TcWarp *warp, TcProduct *product, TcMatrixRole role, const TcRegister *registers) {
  TcMatrix *matrix = &product->matrices[role];
  int per_register = tc_register_width(product->shape, role) / 8 / matrix->size;
  for (int element = 0; element < matrix->data->count / TC_WARP_SIZE; element++) {
    TcRegister source = registers[element / per_register];
    int shift = element % per_register * matrix->size * 8;
    Layout layout = layout_of(product->shape, role, element);
    switch (matrix->size) {
    case 1: scatter(matrix->bytes, layout, warp->registers[source], shift, 1); break;
    case 2: scatter(matrix->bytes, layout, warp->registers[source], shift, 2); break;
    case 4: scatter(matrix->bytes, layout, warp->registers[source], shift, 4); break;
    default: scatter(matrix->bytes, layout, warp->registers[source], shift, 8);
    }
    TC_EACH_LANE (lane, tc_is_plain(warp, source, TC_ALL_LANES) ? 0 : TC_ALL_LANES) {
      TcBits bits = tc_read_lane(warp, source, lane);
      tc_set_matrix_element(matrix, position_of(layout, lane),
                            (TcBits){bits.value >> shift, bits.undefined >> shift, bits.poison});
    }
  }
}

// A tf32 operand is an f32 whose low bits the product ignores.
static TcScalarType stored_type(TcPtxType type) {
  return type.scalar.format == &tc_tf32 ? (TcScalarType){32, .format = &tc_f32} : type.scalar;
}

static void decode_matrix(TcMatrix *matrix, TcPtxType type, bool is_negated) {
  TcLane *lanes = matrix->data->lanes;
  tc_bytes_to_lanes(stored_type(type), matrix->bytes, lanes, matrix->data->count);
  for (int64_t i = 0; !type.scalar.format && !type.is_signed && i < matrix->data->count; i++)
    lanes[i].bits = tc_unsigned(type.scalar, lanes[i].integer);
  for (int64_t i = 0; is_negated && i < matrix->data->count; i++) lanes[i].real = -lanes[i].real;
}

static void write_sum(TcWarp *warp, const TcProduct *product, const TcRegister *results) {
  const TcMatrix *sum = &product->matrices[TC_MATRIX_SUM];
  int width = tc_register_width(product->shape, TC_MATRIX_SUM);
  int per_register = width / 8 / sum->size;
  for (int element = 0; element < sum->data->count / TC_WARP_SIZE; element += per_register) {
    Layout layout = layout_of(product->shape, TC_MATRIX_SUM, element);
    TcWarpLanes values;
    for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
      const uint8_t *bytes = sum->bytes + (size_t)position_of(layout, lane) * sum->size;
      int32_t word;
      memcpy(&word, bytes, sizeof word);
      values[lane].integer = word;
      if (width == 64) memcpy(&values[lane], bytes, sizeof values[lane]);
    }
    TcRegister target = results[element / per_register];
    tc_write_register(warp, target, TC_ALL_LANES, values);
    TC_EACH_LANE (lane, sum->data->poison ? TC_ALL_LANES : 0) {
      TcBits bits = {.value = values[lane].integer};
      for (int part = 0; part < per_register; part++) {
        TcPoison poison = sum->data->poison[position_of(layout, lane) + part];
        if (poison)
          bits.undefined |=
              (uint64_t)tc_int_canonical(width, UINT64_MAX >> (64 - sum->size * 8) << part * sum->size * 8);
        bits.poison = tc_worse_poison(bits.poison, poison);
      }
      tc_write_lane(warp, target, lane, bits);
    }
  }
}

bool tc_multiply(TcWarp *warp, TcProduct *product, bool is_negated, const TcRegister *results) {
  const TcPtxType *types = product->shape->types;
  TcMatrix *matrices = product->matrices;
  for (TcMatrixRole role = 0; role < TC_MATRIX_COUNT; role++)
    decode_matrix(&matrices[role], types[role], is_negated && role == TC_MATRIX_A);
  TcScalarType result = types[TC_MATRIX_SUM].scalar;
  bool saturates = product->shape->saturates && !result.format;
  TcDot dot = {stored_type(types[TC_MATRIX_A]), saturates ? (TcScalarType){.width = 64} : result,
               .precision = TC_DOT_TF32};
  TcData *sum = matrices[TC_MATRIX_SUM].data;
  if (!tc_dot(warp->exec, &dot, matrices[TC_MATRIX_A].data, matrices[TC_MATRIX_B].data, sum)) return false;
  for (TcLane *lane = sum->lanes; saturates && lane < sum->lanes + sum->count; lane++)
    lane->integer = lane->integer > INT32_MAX ? INT32_MAX : lane->integer < INT32_MIN ? INT32_MIN : lane->integer;
  tc_lanes_to_bytes(result, sum->lanes, matrices[TC_MATRIX_SUM].bytes, sum->count);
  write_sum(warp, product, results);
  return true;
}
