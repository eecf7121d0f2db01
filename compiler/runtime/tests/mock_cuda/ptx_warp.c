// The instructions that a warp runs together, in the terms of the PTX ISA.
#include <string.h>

#include "compiler/runtime/tests/mock_cuda/ptx.h"

static void shuffle(Thread *warp, const Instruction *instruction) {
  const Operand *operands = instruction->operands;
  uint64_t sources[WARP];
  for (int lane = 0; lane < WARP; lane++) sources[lane] = ptx_get(&warp[lane], &operands[1]);
  for (int lane = 0; lane < WARP; lane++) {
    int b = (int)(ptx_get(&warp[lane], &operands[2]) & 31);
    uint64_t c = ptx_get(&warp[lane], &operands[3]);
    int segment_mask = (int)(c >> 8 & 31);
    int max_lane = (lane & segment_mask) | ((int)(c & 31) & ~segment_mask);
    int j = HAS(instruction, up)     ? lane - b
            : HAS(instruction, down) ? lane + b
            : HAS(instruction, bfly) ? lane ^ b
                                     : (lane & segment_mask) | (b & ~segment_mask);
    bool is_in_range = HAS(instruction, up) ? j >= max_lane : j <= max_lane;
    ptx_set(&warp[lane], &operands[0], sources[is_in_range ? j : lane]);
  }
}

// The parser knows no other mode than `ballot`.
static void vote(Thread *warp, const Instruction *instruction) {
  uint64_t ballot = 0;
  for (int lane = 0; lane < WARP; lane++) ballot |= (ptx_get(&warp[lane], &instruction->operands[1]) & 1) << lane;
  for (int lane = 0; lane < WARP; lane++) ptx_set(&warp[lane], &instruction->operands[0], ballot);
}

static void reduce(Thread *warp, const Instruction *instruction) {
  int64_t total = 0;
  for (int lane = 0; lane < WARP; lane++) {
    int64_t next = (int64_t)ptx_extend(instruction->types[0], ptx_get(&warp[lane], &instruction->operands[1]));
    if (lane == 0)
      total = next;
    else if (HAS(instruction, min) || HAS(instruction, max))
      total = (next < total) == HAS(instruction, min) ? next : total;
    else
      total = HAS(instruction, add)   ? total + next
              : HAS(instruction, and) ? total & next
              : HAS(instruction, or)  ? total | next
                                      : total ^ next;
  }
  for (int lane = 0; lane < WARP; lane++) ptx_set(&warp[lane], &instruction->operands[0], (uint64_t)total);
}

static void load_matrices(Thread *warp, const Instruction *instruction) {
  const Operand *targets = &instruction->operands[0];
  uint16_t matrices[4][8][8];
  for (int row = 0; row < 8 * targets->parts.count; row++) {
    uint64_t address = ptx_get(&warp[row], &instruction->operands[1]);
    memcpy(matrices[row / 8][row % 8], ptx_access(warp, instruction, address, 16), 16);
  }
  for (int lane = 0; lane < WARP; lane++) {
    int row = lane >> 2;
    int column = lane % 4 * 2;
    for (int i = 0; i < targets->parts.count; i++) {
      uint32_t low = HAS(instruction, trans) ? matrices[i][column][row] : matrices[i][row][column];
      uint32_t high = HAS(instruction, trans) ? matrices[i][column + 1][row] : matrices[i][row][column + 1];
      ptx_set(&warp[lane], &targets->parts.items[i], low | high << 16);
    }
  }
}

// The operands of mma.
enum { D, A, B, C };

static double element_of(const Thread *thread, const Operand *fragment, Type type, int i) {
  int per_register = 32 / type.bits;
  uint64_t bits = ptx_get(thread, &fragment->parts.items[i / per_register]) >> i % per_register * type.bits;
  return strchr("su", type.kind) ? (double)(int64_t)ptx_extend(type, bits) : ptx_real(type, bits);
}

static uint64_t sum_bits(const Gpu *gpu, const Type *types, const double *row, const double *column, double sum) {
  int count = 8 * 32 / types[A].bits;
  if (types[D].kind != 's')
    return ptx_real_bits(types[D], ptx_tensor_core_sum(gpu->capability, types[A], row, column, count, sum));
  for (int k = 0; k < count; k++) sum += row[k] * column[k];
  return (uint64_t)(int64_t)sum;
}

// m16n8k8 on tf32, m16n8k16 on 16-bit floats and m16n8k32 on 8-bit types. Each row of a factor fills eight registers.
static void multiply(Thread *warp, const Instruction *instruction) {
  enum { MOST_DEPTH = 32 };
  const Operand *operands = instruction->operands;
  const Type *types = instruction->types;
  int per_register = 32 / types[A].bits;
  double rows[16][MOST_DEPTH] = {0};
  double columns[8][MOST_DEPTH] = {0};
  for (int lane = 0; lane < WARP; lane++) {
    for (int i = 0; i < 4 * per_register; i++) {
      int number = i / per_register;
      int k = lane % 4 * per_register + i % per_register;
      rows[lane / 4 + number % 2 * 8][k + number / 2 * 4 * per_register] =
          element_of(&warp[lane], &operands[A], types[A], i);
      if (number < 2)
        columns[lane / 4][k + number * 4 * per_register] = element_of(&warp[lane], &operands[B], types[B], i);
    }
  }
  for (int lane = 0; lane < WARP; lane++) {
    uint64_t registers[4] = {0};
    int sums_per_register = 32 / types[D].bits;
    for (int i = 0; i < 4; i++) {
      uint64_t bits = sum_bits(warp->gpu, types, rows[lane / 4 + i / 2 * 8], columns[lane % 4 * 2 + i % 2],
                               element_of(&warp[lane], &operands[C], types[C], i));
      registers[i / sums_per_register] |= bits << i % sums_per_register * types[D].bits;
    }
    for (int i = 0; i < operands[D].parts.count; i++) ptx_set(&warp[lane], &operands[D].parts.items[i], registers[i]);
  }
}

const Opcode ptx_warp_opcodes[] = {
    {"shfl", shuffle, OF_WARP},           {"redux", reduce, OF_WARP}, {"vote", vote, OF_WARP},
    {"ldmatrix", load_matrices, OF_WARP}, {"mma", multiply, OF_WARP}, {0},
};
