// A tensor map. The hardware's 128 bytes are opaque, so this layout is our own. Zeros are a valid start for one.
#pragma once

#include <stdint.h>

enum { TC_TENSOR_MAP_RANK = 5, TC_TENSOR_MAP_BYTES = 128 };

// By PTX's numbers, which are not the CUDA driver's.
typedef enum TcMapElement {
  TC_MAP_U8,
  TC_MAP_U16,
  TC_MAP_U32,
  TC_MAP_S32,
  TC_MAP_U64,
  TC_MAP_S64,
  TC_MAP_F16,
  TC_MAP_F32,
  TC_MAP_F32_FTZ,
  TC_MAP_F64,
  TC_MAP_BF16,
} TcMapElement;

// Dimensions go innermost first.
typedef union TcTensorMap {
  struct {
    uint64_t address;
    uint64_t strides[TC_TENSOR_MAP_RANK - 1]; // In bytes, from the second dimension on.
    uint32_t sizes[TC_TENSOR_MAP_RANK];
    uint32_t box[TC_TENSOR_MAP_RANK];
    uint32_t steps[TC_TENSOR_MAP_RANK];
    uint32_t last_axis;
    uint32_t element;
    uint32_t interleaving;
    uint32_t swizzle; // 1, 2 and 3 are for 32, 64 and 128 bytes.
    uint32_t pads_with_nan;
  };
  uint8_t bytes[TC_TENSOR_MAP_BYTES];
} TcTensorMap;
