// The types of the LLVM dialect, laid out as on x86-64 and NVPTX.
//
// A value is a flat list of leaves: its scalars and pointers, in the order of their addresses.
#pragma once

#include "ir/array.h"

enum { TC_LLVM_MOST_LEAVES = 1 << 16 };

typedef enum TcAddressSpace {
  TC_SPACE_GENERIC = 0,
  TC_SPACE_GLOBAL = 1,
  TC_SPACE_SHARED = 3,
  TC_SPACE_CONSTANT = 4,
  TC_SPACE_LOCAL = 5,
  TC_SPACE_CLUSTER = 7,
  TC_SPACE_PARAMETER = 101,
} TcAddressSpace;

const TcType *tc_llvm_pointer_in(TcContext *context);
const TcType *tc_llvm_struct_type(TcContext *context, TcTypeList members);
// Completes the draft of a struct or an array whose members are set. False if it is too large.
bool tc_llvm_finish_aggregate(TcArena *arena, TcType *draft, bool is_packed);

bool tc_llvm_is_pointer(const TcType *type);
bool tc_llvm_is_aggregate(const TcType *type);
TcAddressSpace tc_llvm_address_space(const TcType *pointer);
// Whether it is made of scalars of up to 64 bits, pointers and 1-D vectors alone. The rest of this file needs that.
bool tc_llvm_is_sized(const TcType *type);
// The same, and small enough to be a value.
bool tc_llvm_is_value_type(const TcType *type);

// Of a struct, an array or a vector; 0 for any other type.
int64_t tc_llvm_member_count(const TcType *type);
const TcType *tc_llvm_member(const TcType *type, int64_t index);
int64_t tc_llvm_member_offset(const TcType *type, int64_t index);

// From one element of an array to the next.
int64_t tc_llvm_size(const TcType *type);
// What a load or a store touches.
int64_t tc_llvm_stored_size(const TcType *type);
int64_t tc_llvm_alignment(const TcType *type);

typedef struct TcLeaf {
  TcScalarType type;
  int64_t offset;
  int bit; // In a vector of elements narrower than a byte, which are packed; else -1.
} TcLeaf;

typedef TC_LIST(TcLeaf) TcLeafList;

// 0 for !llvm.void.
int64_t tc_llvm_leaf_count(const TcType *type);
TcLeafList tc_llvm_leaves(TcArena *arena, const TcType *type);
// The member that insertvalue's position names, and the number of its first leaf. NULL if there is none.
const TcType *tc_llvm_locate(const TcType *type, TcIntList position, int64_t *first_leaf);
// The bits of one leaf of llvm.mlir.constant, or of a global's value.
uint64_t tc_llvm_constant_bits(const TcAttr *value, int64_t leaf, TcScalarType type);
// Whether the attribute gives each leaf of the type.
bool tc_llvm_constant_fits(const TcAttr *value, const TcType *type);
