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

static double element_of(const Thread *thread, const Operand *fragment, Type type, int i) {
  if (type.bits == 16) return ptx_real(type, ptx_get(thread, &fragment->parts.items[i / 2]) >> i % 2 * 16);
  uint64_t bits = ptx_get(thread, &fragment->parts.items[i]);
  return ptx_real((Type){'f', 32, false}, type.kind == 'T' ? bits & ~UINT64_C(0x1FFF) : bits);
}

// m16n8k16 on 16-bit floats, and m16n8k8 on tf32.
static void multiply(Thread *warp, const Instruction *instruction) {
  enum { D, A, B, C };
  const Operand *operands = instruction->operands;
  Type type = instruction->types[A];
  double a[16][16] = {0};
  double b[16][8] = {0};
  for (int lane = 0; lane < WARP; lane++) {
    int group = lane >> 2;
    int member = lane % 4;
    for (int i = 0; i < (type.bits == 16 ? 8 : 4); i++) {
      bool is_upper = type.bits == 16 ? i < 2 || (i >= 4 && i < 6) : i == 0 || i == 2;
      int column = type.bits == 16 ? member * 2 + (i & 1) + (i >= 4 ? 8 : 0) : member + (i >= 2 ? 4 : 0);
      a[is_upper ? group : group + 8][column] = element_of(&warp[lane], &operands[A], type, i);
    }
    for (int i = 0; i < (type.bits == 16 ? 4 : 2); i++) {
      int row = type.bits == 16 ? member * 2 + (i & 1) + (i >= 2 ? 8 : 0) : member + (i == 1 ? 4 : 0);
      b[row][group] = element_of(&warp[lane], &operands[B], type, i);
    }
  }
  for (int lane = 0; lane < WARP; lane++) {
    double sums[4];
    for (int i = 0; i < 4; i++) {
      sums[i] = element_of(&warp[lane], &operands[C], instruction->types[C], i);
      for (int k = 0; k < 16; k++) sums[i] += a[(lane >> 2) + (i < 2 ? 0 : 8)][k] * b[k][lane % 4 * 2 + (i & 1)];
    }
    for (int i = 0; i < 4; i++)
      ptx_set(&warp[lane], &operands[D].parts.items[i], ptx_real_bits(instruction->types[D], sums[i]));
  }
}

const Opcode ptx_warp_opcodes[] = {
    {"shfl", shuffle, OF_WARP},
    {"ldmatrix", load_matrices, OF_WARP},
    {"mma", multiply, OF_WARP},
    {0},
};
