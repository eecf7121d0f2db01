// The matrices of tensor cores, and the fragments of them that each lane of a warp holds.
#pragma once

#include "interpreter/simt/instructions/async.h"

typedef enum TcMatrixRole { TC_MATRIX_A, TC_MATRIX_B, TC_MATRIX_SUM, TC_MATRIX_COUNT } TcMatrixRole;

// One warp's part of a product.
typedef struct TcProductShape {
  int rows;
  int columns;
  int depth;
  TcPtxType types[TC_MATRIX_COUNT];
  bool saturates;
} TcProductShape;

// Takes the shape, such as `m16n8k16`, and the types of the sum, A and B. False if they make no product that we run.
bool tc_ptx_take_product(TcPtxDecoder *decoder, TcProductShape *shape);
int tc_register_width(const TcProductShape *shape, TcMatrixRole role);
int tc_fragment_size(const TcProductShape *shape, TcMatrixRole role);

typedef struct TcMatrix {
  TcData *data;
  uint8_t *bytes; // Its elements' bits, in row-major order, until they are decoded.
  int size;       // Of an element.
} TcMatrix;

typedef struct TcProduct {
  const TcProductShape *shape;
  TcMatrix matrices[TC_MATRIX_COUNT];
  TcData *storage;
} TcProduct;

// The sum starts as zeros. False after a finding; end the product even so.
bool tc_begin_product(TcWarp *warp, const TcProductShape *shape, TcProduct *product);
void tc_end_product(TcProduct *product);
void tc_set_matrix_element(TcMatrix *matrix, int position, TcBits bits);
void tc_read_fragment(const TcWarp *warp, TcProduct *product, TcMatrixRole role, const TcRegister *registers);
// Adds the product to the sum, or takes it away, and writes the sum's fragments.
bool tc_multiply(TcWarp *warp, TcProduct *product, bool is_negated, const TcRegister *results);
