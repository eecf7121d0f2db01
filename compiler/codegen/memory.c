// The tile ops that are left once tiles are scalars and vectors: mostly accesses to memory.
#include "compiler/codegen/emitter.h"

enum { MOST_UNROLLED_LANES = 32 };

LLVMTypeRef tc_llvm_stored_type(const TcEmitter *emitter, const TcType *type) {
  if (type->kind == TC_TYPE_VECTOR)
    return LLVMVectorType(tc_llvm_stored_type(emitter, type->element), (unsigned)type->shape[0]);
  if (type->kind == TC_TYPE_MEMREF || type->kind == TC_TYPE_DIALECT || type->width == 8 * tc_type_byte_size(type))
    return tc_llvm_type(emitter, type);
  return tc_llvm_int_type(emitter, 8 * tc_type_byte_size(type));
}

LLVMValueRef tc_llvm_advance(TcEmitter *emitter, const TcType *element, LLVMValueRef pointer, LLVMValueRef count) {
  return LLVMBuildGEP2(emitter->builder, tc_llvm_stored_type(emitter, element), pointer, &count, 1, "");
}

static LLVMValueRef resize(TcEmitter *emitter, LLVMValueRef value, LLVMTypeRef type) {
  return LLVMTypeOf(value) == type ? value : LLVMBuildIntCast2(emitter->builder, value, type, false, "");
}

// A GPU splits an access that may be unaligned into bytes.
static LLVMValueRef aligned_for(const TcEmitter *emitter, const TcType *type, LLVMValueRef access) {
  int natural = type->kind == TC_TYPE_MEMREF ? (int)sizeof(int64_t) : tc_type_byte_size(tc_element_type(type));
  LLVMSetAlignment(access, emitter->device ? (unsigned)natural : 1);
  return access;
}

LLVMValueRef tc_llvm_load(TcEmitter *emitter, const TcType *type, LLVMValueRef pointer) {
  LLVMValueRef stored = LLVMBuildLoad2(emitter->builder, tc_llvm_stored_type(emitter, type), pointer, "");
  return resize(emitter, aligned_for(emitter, type, stored), tc_llvm_type(emitter, type));
}

void tc_llvm_store(TcEmitter *emitter, const TcType *type, LLVMValueRef value, LLVMValueRef pointer) {
  value = resize(emitter, value, tc_llvm_stored_type(emitter, type));
  aligned_for(emitter, type, LLVMBuildStore(emitter->builder, value, pointer));
}

LLVMValueRef tc_llvm_base(TcEmitter *emitter, const TcOp *op) {
  const TcValue *base = tc_op_operand(op, "base");
  return base->type->kind == TC_TYPE_MEMREF ? tc_llvm_first_element(emitter, base) : tc_llvm_value(emitter, base);
}

static LLVMValueRef both(TcEmitter *emitter, LLVMValueRef a, LLVMValueRef b) {
  if (!a || !b) return a ? a : b;
  return LLVMBuildAnd(emitter->builder, a, b, "");
}

// A load, store, gather or scatter. Its lanes move between memory and a stack slot, which LLVM mostly removes.
typedef struct Access {
  const TcType *type;
  unsigned lanes;
  bool is_write;
  LLVMValueRef value;   // What is written, or the fill.
  LLVMValueRef address; // Of the first lane, or of each.
  LLVMValueRef stride;
  LLVMValueRef valid; // May be NULL, as may the mask.
  LLVMValueRef mask;
  LLVMValueRef result; // The slot of a read.
} Access;

static LLVMValueRef as_index(TcEmitter *emitter, LLVMValueRef value) {
  return LLVMBuildIntCast2(emitter->builder, value, tc_llvm_shaped_like(value, tc_llvm_int_type(emitter, 64)), true,
                           "");
}

static LLVMValueRef one_if_single(TcEmitter *emitter, LLVMValueRef value) {
  if (tc_llvm_lanes(LLVMTypeOf(value)) != 1) return value;
  return LLVMBuildExtractElement(emitter->builder, value, tc_llvm_index(emitter, 0), "");
}

static Access read_access(TcEmitter *emitter, const TcOp *op) {
  TcTileAccess place = tc_tile_access_of(op);
  Access access = {.type = tc_tile_access_type(op), .is_write = op->results.count == 0};
  LLVMTypeRef type = tc_llvm_type(emitter, access.type);
  access.lanes = tc_llvm_lanes(type);
  access.address = one_if_single(emitter, tc_llvm_base(emitter, op));
  if (place.offset) {
    LLVMValueRef offset = as_index(emitter, one_if_single(emitter, tc_llvm_value(emitter, place.offset)));
    access.address = tc_llvm_advance(emitter, tc_element_type(access.type), access.address, offset);
  }
  access.stride = tc_llvm_mixed(emitter, place.strides[0]);
  access.valid = place.has_valid ? tc_llvm_mixed(emitter, place.valid[0]) : NULL;
  access.mask = tc_llvm_value(emitter, place.mask);
  if (place.is_speculative && place.mask) {
    access.mask = LLVMBuildFreeze(emitter->builder, access.mask, "");
  }
  if (access.is_write) {
    access.value = tc_llvm_operand(emitter, op, "value");
  } else {
    access.value =
        place.fill ? tc_llvm_splat(emitter, tc_llvm_value(emitter, place.fill), access.lanes) : LLVMConstNull(type);
    access.result = tc_llvm_slot(emitter, type);
  }
  return access;
}

static void move_whole(TcEmitter *emitter, const Access *access) {
  if (access->is_write)
    tc_llvm_store(emitter, access->type, access->value, access->address);
  else
    LLVMBuildStore(emitter->builder, tc_llvm_load(emitter, access->type, access->address), access->result);
}

static void move_scalar(TcEmitter *emitter, const Access *access) {
  if (!access->is_write) LLVMBuildStore(emitter->builder, access->value, access->result);
  LLVMBasicBlockRef after = access->mask ? tc_llvm_only_if(emitter, access->mask) : NULL;
  move_whole(emitter, access);
  if (after) tc_llvm_continue_in(emitter, after);
}

static LLVMValueRef as_bits(TcEmitter *emitter, LLVMValueRef mask) {
  return LLVMBuildBitCast(emitter->builder, mask, tc_llvm_int_type(emitter, (int)tc_llvm_lanes(LLVMTypeOf(mask))), "");
}

// One bit for each lane.
static LLVMValueRef active_lanes(TcEmitter *emitter, const Access *access) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef all = LLVMConstAllOnes(tc_llvm_int_type(emitter, (int)access->lanes));
  LLVMValueRef active = access->mask ? as_bits(emitter, access->mask) : all;
  if (!access->valid) return active;
  LLVMValueRef count =
      tc_llvm_intrinsic(emitter, "llvm.smax", TC_LLVM_ARGUMENTS(access->valid, tc_llvm_index(emitter, 0)));
  LLVMValueRef beyond = LLVMBuildShl(builder, all, resize(emitter, count, LLVMTypeOf(all)), "");
  LLVMValueRef is_cut = LLVMBuildICmp(builder, LLVMIntSLT, count, tc_llvm_index(emitter, access->lanes), "");
  return both(emitter, active, LLVMBuildSelect(builder, is_cut, LLVMBuildNot(builder, beyond, ""), all, ""));
}

// A loop over the active lanes. It is far shorter than what LLVM makes of masked accesses that the host lacks.
static void move_each_lane(TcEmitter *emitter, const Access *access) {
  LLVMBuilderRef builder = emitter->builder;
  const TcType *element = access->type->element;
  LLVMValueRef lanes =
      tc_llvm_slot_holding(emitter, resize(emitter, access->value, tc_llvm_stored_type(emitter, access->type)));
  LLVMValueRef addresses =
      tc_llvm_lanes(LLVMTypeOf(access->address)) ? tc_llvm_slot_holding(emitter, access->address) : NULL;
  LLVMValueRef active = active_lanes(emitter, access);
  LLVMValueRef pending = tc_llvm_slot_holding(emitter, active);
  LLVMBasicBlockRef after = tc_llvm_only_if(emitter, LLVMBuildIsNotNull(builder, active, ""));
  LLVMBasicBlockRef start = LLVMGetInsertBlock(builder);

  LLVMValueRef left = LLVMBuildLoad2(builder, LLVMTypeOf(active), pending, "");
  LLVMValueRef lane =
      tc_llvm_intrinsic(emitter, "llvm.cttz", TC_LLVM_ARGUMENTS(left, tc_llvm_int(tc_llvm_int_type(emitter, 1), 1)));
  lane = resize(emitter, lane, tc_llvm_int_type(emitter, 64));
  LLVMTypeRef pointer = tc_llvm_pointer_type(emitter);
  LLVMValueRef address =
      addresses ? LLVMBuildLoad2(builder, pointer, LLVMBuildGEP2(builder, pointer, addresses, &lane, 1, ""), "")
                : access->address;
  address = tc_llvm_advance(emitter, element, address, LLVMBuildMul(builder, lane, access->stride, ""));
  LLVMValueRef own = tc_llvm_advance(emitter, element, lanes, lane);
  tc_llvm_store(emitter, element, tc_llvm_load(emitter, element, access->is_write ? own : address),
                access->is_write ? address : own);
  left = LLVMBuildAnd(builder, left, LLVMBuildSub(builder, left, tc_llvm_int(LLVMTypeOf(left), 1), ""), "");
  LLVMBuildStore(builder, left, pending);
  LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, left, ""), start, after);

  LLVMPositionBuilderAtEnd(builder, after);
  if (!access->is_write) LLVMBuildStore(builder, tc_llvm_load(emitter, access->type, lanes), access->result);
}

// `name` is one of LLVM's masked loads, stores, gathers and scatters.
static void move_masked(TcEmitter *emitter, const Access *access, const char *name, LLVMValueRef address,
                        LLVMValueRef active) {
  LLVMValueRef value = resize(emitter, access->value, tc_llvm_stored_type(emitter, access->type));
  LLVMValueRef alignment = tc_llvm_int(tc_llvm_int_type(emitter, 32), 1);
  LLVMValueRef mask =
      LLVMBuildBitCast(emitter->builder, active, LLVMVectorType(tc_llvm_int_type(emitter, 1), access->lanes), "");
  LLVMTypeRef types[] = {LLVMTypeOf(value), LLVMTypeOf(address)};
  LLVMValueRef function =
      LLVMGetIntrinsicDeclaration(emitter->module, LLVMLookupIntrinsicID(name, strlen(name)), types, TC_COUNT(types));
  LLVMValueRef arguments[4];
  unsigned count = 0;
  if (access->is_write) arguments[count++] = value;
  arguments[count++] = address;
  if (tc_llvm_release() < TC_LLVM_WITHOUT_ALIGNMENT_ARGUMENTS) arguments[count++] = alignment;
  arguments[count++] = mask;
  if (!access->is_write) arguments[count++] = value;
  LLVMValueRef moved =
      LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
  if (!access->is_write)
    LLVMBuildStore(emitter->builder, resize(emitter, moved, LLVMTypeOf(access->value)), access->result);
}

// Some of the lanes, which are next to one another. Tiles are often padded by whole vectors, which take no time.
static void move_part(TcEmitter *emitter, const Access *access) {
  LLVMValueRef active = active_lanes(emitter, access);
  if (!access->is_write) LLVMBuildStore(emitter->builder, access->value, access->result);
  LLVMBasicBlockRef after = tc_llvm_only_if(emitter, LLVMBuildIsNotNull(emitter->builder, active, ""));
  move_masked(emitter, access, access->is_write ? "llvm.masked.store" : "llvm.masked.load", access->address, active);
  tc_llvm_continue_in(emitter, after);
}

// All the lanes, wherever they are.
static void move_apart(TcEmitter *emitter, const Access *access) {
  LLVMValueRef strides = tc_llvm_splat(emitter, access->stride, access->lanes);
  LLVMValueRef distances = LLVMBuildMul(emitter->builder, tc_llvm_iota(emitter, LLVMTypeOf(strides)), strides, "");
  move_masked(emitter, access, access->is_write ? "llvm.masked.scatter" : "llvm.masked.gather",
              tc_llvm_advance(emitter, access->type->element, access->address, distances),
              LLVMConstAllOnes(tc_llvm_int_type(emitter, (int)access->lanes)));
}

static LLVMValueRef truth(const TcEmitter *emitter, bool holds) {
  return tc_llvm_int(tc_llvm_int_type(emitter, 1), holds);
}

static LLVMValueRef are_all_active(TcEmitter *emitter, const Access *access) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef holds = NULL;
  if (access->valid)
    holds = LLVMBuildICmp(builder, LLVMIntSGE, access->valid, tc_llvm_index(emitter, access->lanes), "");
  if (access->mask)
    holds =
        both(emitter, holds, LLVMBuildIsNull(builder, LLVMBuildNot(builder, as_bits(emitter, access->mask), ""), ""));
  return holds ? holds : truth(emitter, true);
}

typedef struct Way {
  LLVMValueRef applies;
  void (*move)(TcEmitter *emitter, const Access *access);
} Way;

// Takes the first way that applies.
static void move_vector(TcEmitter *emitter, const Access *access) {
  LLVMValueRef never = truth(emitter, false);
  LLVMValueRef is_full = are_all_active(emitter, access);
  LLVMValueRef is_dense =
      tc_llvm_lanes(LLVMTypeOf(access->address))
          ? never
          : LLVMBuildICmp(emitter->builder, LLVMIntEQ, access->stride, tc_llvm_index(emitter, 1), "");
  int masked_bytes = emitter->host.masked_bytes;
  bool has_masks = masked_bytes > 0 && tc_type_byte_size(access->type->element) >= masked_bytes;
  bool may_be_partial = is_full != truth(emitter, true);
  const Way ways[] = {
      {is_dense == never ? never : both(emitter, is_dense, is_full), move_whole},
      {has_masks && may_be_partial ? is_dense : never, move_part},
      {is_dense == truth(emitter, true) || access->lanes > MOST_UNROLLED_LANES ? never : is_full, move_apart},
      {truth(emitter, true), move_each_lane},
  };
  LLVMBasicBlockRef after = NULL;
  const Way *way = ways;
  for (; way->applies != truth(emitter, true); way++) {
    if (way->applies == never) continue;
    LLVMBasicBlockRef otherwise = tc_llvm_only_if(emitter, way->applies);
    way->move(emitter, access);
    if (!after) after = tc_llvm_new_block(emitter);
    LLVMBuildBr(emitter->builder, after);
    LLVMPositionBuilderAtEnd(emitter->builder, otherwise);
  }
  way->move(emitter, access);
  if (after) tc_llvm_continue_in(emitter, after);
}

static bool emit_access(TcEmitter *emitter, const TcOp *op) {
  if (tc_op_flag(op, "volatile")) {
    // No read moves across a fence, so each one sees memory anew.
    LLVMBuildFence(emitter->builder, LLVMAtomicOrderingSequentiallyConsistent, false, "");
    emitter->depends_on_order = true;
    tc_llvm_poll_if_waiting(emitter, op);
  }
  Access access = read_access(emitter, op);
  (access.lanes > 0 ? move_vector : move_scalar)(emitter, &access);
  if (access.is_write) return true;
  return tc_llvm_define(emitter, op,
                        LLVMBuildLoad2(emitter->builder, tc_llvm_type(emitter, access.type), access.result, ""));
}

// Of the first element only: the passes have cut larger ones into lines.
static bool emit_prefetch(TcEmitter *emitter, const TcOp *op) {
  enum { FOR_READING = 0, SECOND_LEVEL = 2, DATA_CACHE = 1 };
  const TcValue *base = tc_op_operand(op, "base");
  LLVMTypeRef i32 = tc_llvm_int_type(emitter, 32);
  LLVMValueRef address =
      tc_llvm_advance(emitter, base->type->element, tc_llvm_base(emitter, op), tc_llvm_operand(emitter, op, "offset"));
  tc_llvm_intrinsic(emitter, "llvm.prefetch",
                    TC_LLVM_ARGUMENTS(address, tc_llvm_int(i32, FOR_READING), tc_llvm_int(i32, SECOND_LEVEL),
                                      tc_llvm_int(i32, DATA_CACHE)));
  return true;
}

static bool emit_grid_query(TcEmitter *emitter, const TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  size_t field = tc_op_is(op, TC_OP_TILE_PROGRAM_ID) ? offsetof(TcNativeProgram, id) : offsetof(TcNativeProgram, grid);
  LLVMValueRef position = tc_llvm_index(emitter, (int64_t)(field / sizeof(int32_t)) + tc_op_int(op, "axis", 0));
  LLVMValueRef address = tc_llvm_advance(emitter, type, LLVMGetParam(emitter->function, 0), position);
  return tc_llvm_define(emitter, op, tc_llvm_load(emitter, type, address));
}

static bool emit_pointer(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, tc_llvm_first_element(emitter, op->operands.items[0]));
}

static bool emit_addptr(TcEmitter *emitter, const TcOp *op) {
  const TcType *pointee = tc_element_type(tc_op_result(op)->type)->element;
  LLVMValueRef offset = as_index(emitter, tc_llvm_operand(emitter, op, "offset"));
  return tc_llvm_define(emitter, op,
                        tc_llvm_advance(emitter, pointee, tc_llvm_operand(emitter, op, "pointer"), offset));
}

static bool emit_pointer_cast(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef value = tc_llvm_operand(emitter, op, "in");
  LLVMTypeRef type = tc_llvm_type(emitter, tc_op_result(op)->type);
  if (type == LLVMTypeOf(value)) return tc_llvm_define(emitter, op, value);
  LLVMOpcode opcode = tc_type_is_int(tc_element_type(tc_op_result(op)->type)) ? LLVMPtrToInt : LLVMIntToPtr;
  return tc_llvm_define(emitter, op, LLVMBuildCast(emitter->builder, opcode, value, type, ""));
}

static bool emit_iota(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, tc_llvm_iota(emitter, tc_llvm_type(emitter, tc_op_result(op)->type)));
}

const TcOpEmitter tc_llvm_tile_ops[] = {
    {TC_OP_TILE_LOAD, emit_access},
    {TC_OP_TILE_STORE, emit_access},
    {TC_OP_TILE_GATHER, emit_access},
    {TC_OP_TILE_SCATTER, emit_access},
    {TC_OP_TILE_PREFETCH, emit_prefetch},

    {TC_OP_TILE_PROGRAM_ID, emit_grid_query},
    {TC_OP_TILE_NUM_PROGRAMS, emit_grid_query},
    {TC_OP_TILE_POINTER, emit_pointer},
    {TC_OP_TILE_ADDPTR, emit_addptr},
    {TC_OP_TILE_POINTER_CAST, emit_pointer_cast},
    {TC_OP_TILE_IOTA, emit_iota},
    {0},
};
