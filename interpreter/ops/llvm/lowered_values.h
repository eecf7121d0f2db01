// Between a value and its form in the LLVM dialect: a memref and its descriptor, a vector and its arrays.
#pragma once

#include "interpreter/memory/memory.h"

// Both give a temporary, or NULL after a finding. tc_is_lowering_of holds of the two types.
TcData *tc_lower_value(TcExec *exec, const TcData *value, const TcType *type, const TcType *lowered);
// The lowered value is the lanes of `source` from `first` on. It may also be a memref's bare pointer.
TcData *tc_raise_value(TcExec *exec, const TcData *source, int64_t first, const TcType *lowered, const TcType *type);
// The address of a memref's first element.
uint64_t tc_address_of_memref(const TcData *memref, const TcType *type);
// The same for a memref that comes as a descriptor.
TcData *tc_raise_descriptor(TcExec *exec, const TcData *source, int64_t first, const TcType *type);
