#include "interpreter/values/planes.h"

#include "interpreter/values/lanewise.h"

TC_VECTORISED static void repeat(TcLane *lanes, uint64_t bits, int64_t count) {
  for (int64_t i = 0; i < count; i++) lanes[i].bits = bits;
}

void tc_copy_line(TcLane *to, int64_t to_stride, const TcLane *from, int64_t from_stride, int64_t count) {
  if (to_stride == 1 && from_stride == 1) {
    memmove(to, from, (size_t)count * sizeof *to);
  } else if (to_stride == 1 && from_stride == 0) {
    repeat(to, from->bits, count);
  } else {
    for (int64_t i = 0; i < count; i++) to[i * to_stride] = from[i * from_stride];
  }
}

enum { SQUARE = 4 };
typedef uint64_t Quad __attribute__((vector_size(SQUARE * sizeof(uint64_t)), aligned(sizeof(uint64_t)), may_alias));

// Of the result's rows and columns, which are multiples of SQUARE.
TC_VECTORISED static void transpose(TcLane *to, int64_t to_pitch, const TcLane *from, int64_t from_pitch, int64_t rows,
                                    int64_t columns) {
  for (int64_t row = 0; row < rows; row += SQUARE) {
    for (int64_t column = 0; column < columns; column += SQUARE) {
      Quad in[SQUARE];
      for (int i = 0; i < SQUARE; i++) in[i] = *(const Quad *)(from + (column + i) * from_pitch + row);
      Quad first_evens = __builtin_shufflevector(in[0], in[1], 0, 4, 2, 6);
      Quad first_odds = __builtin_shufflevector(in[0], in[1], 1, 5, 3, 7);
      Quad last_evens = __builtin_shufflevector(in[2], in[3], 0, 4, 2, 6);
      Quad last_odds = __builtin_shufflevector(in[2], in[3], 1, 5, 3, 7);
      TcLane *corner = to + row * to_pitch + column;
      *(Quad *)corner = __builtin_shufflevector(first_evens, last_evens, 0, 1, 4, 5);
      *(Quad *)(corner + to_pitch) = __builtin_shufflevector(first_odds, last_odds, 0, 1, 4, 5);
      *(Quad *)(corner + 2 * to_pitch) = __builtin_shufflevector(first_evens, last_evens, 2, 3, 6, 7);
      *(Quad *)(corner + 3 * to_pitch) = __builtin_shufflevector(first_odds, last_odds, 2, 3, 6, 7);
    }
  }
}

void tc_copy_plane(TcLane *to, const int64_t to_strides[2], const TcLane *from, const int64_t from_strides[2],
                   const int64_t shape[2]) {
  bool has_squares = shape[0] % SQUARE == 0 && shape[1] % SQUARE == 0;
  if (has_squares && to_strides[1] == 1 && from_strides[0] == 1 && to_strides[0] >= shape[1] && from_strides[1] > 1) {
    transpose(to, to_strides[0], from, from_strides[1], shape[0], shape[1]);
  } else if (has_squares && to_strides[0] == 1 && from_strides[1] == 1 && to_strides[1] >= shape[0]) {
    transpose(to, to_strides[1], from, from_strides[0], shape[1], shape[0]);
  } else {
    for (int64_t row = 0; row < shape[0]; row++)
      tc_copy_line(to + row * to_strides[0], to_strides[1], from + row * from_strides[0], from_strides[1], shape[1]);
  }
}
