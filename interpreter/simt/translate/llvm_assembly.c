// Inline assembly, and the ops and intrinsics that stand for a PTX instruction. All go through the PTX decoder.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/simt/translate/llvm_frame.h"
#include "ir/dialects/llvm/llvm_memory.h"

// A vector travels in one register, and a struct in one for each member.
static void add_operands(TcFrame *frame, TcAsmOperands *operands, const TcType *type, TcRegisters registers) {
  TcCodeBuilder *builder = frame->builder;
  if (tc_leaf_count(frame, type) != registers.count || registers.count == 0) return;
  for (int i = 0; tc_llvm_is_aggregate(type) && i < tc_llvm_member_count(type); i++) {
    TcRegisters own = {registers.items, (int)tc_llvm_leaf_count(tc_llvm_member(type, i)), 0};
    add_operands(frame, operands, tc_llvm_member(type, i), own);
    registers.items += own.count;
  }
  if (tc_llvm_is_aggregate(type)) return;
  int width = tc_element_type(type)->width;
  if (width * registers.count > 64) tc_refuse(builder, "has an operand of more than 64 bits, which is not supported");
  if (builder->kernel->problem) return;
  TcAsmOperand operand = {tc_regroup(builder, registers, width, width * registers.count).items[0],
                          width * registers.count};
  TC_PUSH(&builder->scratch, operands, operand);
}

static TcAsmOperands operands_of(TcFrame *frame, TcValueList values) {
  TcAsmOperands operands = {0};
  for (int i = 0; i < values.count; i++)
    add_operands(frame, &operands, values.items[i]->type, tc_registers_of(frame, values.items[i]));
  return operands;
}

// The types that each travel in one register.
static void list_parts(TcFrame *frame, TcTypeList *parts, const TcType *type) {
  if (tc_leaf_count(frame, type) == 0) return;
  for (int i = 0; tc_llvm_is_aggregate(type) && i < tc_llvm_member_count(type); i++)
    list_parts(frame, parts, tc_llvm_member(type, i));
  if (!tc_llvm_is_aggregate(type)) TC_PUSH(&frame->builder->scratch, parts, type);
}

// The results come first among the operands. `tied` says which input each starts as, and has -1 for none.
static void decode(TcFrame *frame, const TcOp *op, const char *text, TcAsmOperands inputs, TcIntList tied) {
  TcCodeBuilder *builder = frame->builder;
  TcTypeList parts = {0};
  for (int i = 0; i < op->results.count; i++) list_parts(frame, &parts, op->results.items[i]->type);
  TcAsmOperands all = {0};
  for (int i = 0; i < parts.count; i++) {
    TcAsmOperand output = {tc_new_register(builder),
                           (int)tc_type_element_count(parts.items[i]) * tc_element_type(parts.items[i])->width};
    if (output.width > 64) tc_refuse(builder, "has a result of more than 64 bits, which is not supported");
    if (i < tied.count && tied.items[i] >= 0 && tied.items[i] < inputs.count && !builder->kernel->problem) {
      TcAsmOperand input = inputs.items[tied.items[i]];
      tc_add_move(builder, output.value, tc_resize(builder, input.value, input.width, output.width, false));
      // They are one register, so a later instruction of the text reads what an earlier one wrote.
      inputs.items[tied.items[i]] = output;
    }
    TC_PUSH(&builder->scratch, &all, output);
  }
  for (int i = 0; i < inputs.count; i++) TC_PUSH(&builder->scratch, &all, inputs.items[i]);
  if (builder->kernel->problem) return;
  tc_decode_inline_ptx(builder, text, all);
  TcRegisters results = {0};
  for (int i = 0; i < parts.count; i++) {
    TcRegisters lanes = tc_regroup(builder, TC_REGISTERS(all.items[i].value), all.items[i].width,
                                   tc_element_type(parts.items[i])->width);
    for (int j = 0; j < lanes.count; j++) TC_PUSH(&builder->scratch, &results, lanes.items[j]);
  }
  tc_bind_all(frame, op->results, results);
}

static void translate_inline_asm(TcFrame *frame, const TcOp *op) {
  TcArena *arena = &frame->builder->scratch;
  TcAsmOperands inputs = operands_of(frame, op->operands);
  TcIntList tied = {0};
  int input = 0;
  for (const char *at = tc_op_string(op, "constraints"); *(at += strspn(at, ", ")); at += strcspn(at, ",")) {
    if (*at == '=') TC_PUSH(arena, &tied, -1);
    long output = isdigit((unsigned char)*at) ? strtol(at, NULL, 10) : -1;
    if (output >= 0 && output < tied.count) tied.items[output] = input;
    input += *at != '=' && *at != '~';
  }
  decode(frame, op, tc_op_string(op, "asm_string"), inputs, tied);
}

static void decode_text(TcFrame *frame, const TcOp *op, const char *format, ...) TC_PRINTF(3);
static void decode_text(TcFrame *frame, const TcOp *op, const char *format, ...) {
  TcText text = {0};
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(&text, format, arguments);
  va_end(arguments);
  decode(frame, op, text.bytes, operands_of(frame, op->operands), (TcIntList){0});
  tc_text_free(&text);
}

// "{$3, $4}"
static const char *list_of(TcFrame *frame, int64_t first, int64_t count) {
  TcText text = {0};
  for (int64_t i = 0; i < count; i++) tc_text_format(&text, "%s$%" PRId64, i == 0 ? "{" : ", ", first + i);
  tc_text_add_char(&text, '}');
  return tc_text_finish(&text, &frame->builder->scratch);
}

static const char *word_of(const TcOp *op, const char *attribute) {
  const TcAttr *attr = tc_op_attr(op, attribute);
  const TcTerm *term =
      attr && attr->term && attr->term->parts.count > 0 ? attr->term->parts.items[attr->term->parts.count - 1] : NULL;
  return term ? term->word : "?";
}

static void translate_intrinsic(TcFrame *frame, const TcOp *op) {
  static const struct {
    const char *name;
    const char *instruction;
  } intrinsics[] = {
      {"div.full", "div.full.f32"},
      {"div.full.ftz", "div.full.ftz.f32"},
      {"div.rn.f", "div.rn.f32"},
      {"div.rn.d", "div.rn.f64"},
      {"div.approx.f", "div.approx.f32"},
      {"div.approx.ftz.f", "div.approx.ftz.f32"},
      {"sqrt.rn.f", "sqrt.rn.f32"},
      {"sqrt.rn.d", "sqrt.rn.f64"},
      {"sqrt.approx.f", "sqrt.approx.f32"},
      {"rsqrt.approx.f", "rsqrt.approx.f32"},
      {"ex2.approx.f", "ex2.approx.f32"},
      {"ex2.approx.f32", "ex2.approx.f32"},
      {"ex2.approx.ftz.f", "ex2.approx.ftz.f32"},
      {"ex2.approx.ftz.f32", "ex2.approx.ftz.f32"},
      {"lg2.approx.f", "lg2.approx.f32"},
      {"fmin.xorsign.abs.f", "min.xorsign.abs.f32"},
      {"fmin.xorsign.abs.f16", "min.xorsign.abs.f16"},
      {"fmin.xorsign.abs.bf16", "min.xorsign.abs.bf16"},
      {"fmin.nan.xorsign.abs.f", "min.NaN.xorsign.abs.f32"},
      {"fmin.nan.xorsign.abs.f16", "min.NaN.xorsign.abs.f16"},
      {"fmin.nan.xorsign.abs.bf16", "min.NaN.xorsign.abs.bf16"},
      {"prmt", "prmt.b32"},
      {"f2bf16.rn", "cvt.rn.bf16.f32"},
      {"f2bf16.rz", "cvt.rz.bf16.f32"},
      {"mulhi.ui", "mul.hi.u32"},
      {"mulhi.ull", "mul.hi.u64"},
      {"barrier.cta.sync.all", "barrier.sync"},
      {"barrier.cta.sync.count", "barrier.sync"},
      {"barrier.cta.sync.aligned.all", "bar.sync"},
      {"barrier.cta.sync.aligned.count", "bar.sync"},
  };
  const char *name = tc_op_string(op, "intrin");
  for (int i = 0; i < TC_COUNT(intrinsics) && tc_starts_with(name, "llvm.nvvm."); i++) {
    if (strcmp(name + strlen("llvm.nvvm."), intrinsics[i].name) != 0) continue;
    bool has_result = op->results.count > 0 && tc_leaf_count(frame, tc_op_result(op)->type) > 0;
    const char *list = list_of(frame, 0, has_result + op->operands.count);
    decode_text(frame, op, "%s %.*s", intrinsics[i].instruction, (int)strlen(list) - 2, list + 1);
    return;
  }
  tc_refuse(frame->builder, "calls %s, which is not supported", name);
}

static void translate_special_register(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  const char *name = tc_op_name(op) + strlen("nvvm.read.ptx.sreg.");
  name = tc_op_is(op, TC_OP_NVVM_READ_PTX_SREG_WARPSIZE)          ? "WARP_SZ"
         : tc_op_is(op, TC_OP_NVVM_READ_PTX_SREG_CLUSTER_CTARANK) ? "%cluster_ctarank"
                                                                  : tc_arena_format(&builder->scratch, "%%%s", name);
  TcRegister value = tc_special_register(builder, tc_span(name));
  const TcTerm *range = tc_op_attr(op, "range") ? tc_op_attr(op, "range")->term : NULL;
  int64_t least = 0;
  int64_t end = 0;
  if (tc_term_is_int(tc_term_at(range, 1), &least) && tc_term_is_int(tc_term_at(range, 2), &end)) {
    TcRegister above = tc_compute_integer(builder, "arith.subi", 64, TC_REGISTERS(value, tc_constant(builder, least)));
    TcRegister is_inside = tc_compare(builder, TC_UNSIGNED_LESS, 64, above,
                                      tc_constant(builder, (uint32_t)((uint64_t)end - (uint64_t)least)));
    value = tc_select_register(builder, is_inside, value, tc_undefined_constant(builder, TC_POISON_BROKEN_PROMISE));
  }
  tc_bind_all(frame, op->results, TC_REGISTERS(value));
}

// Until warp specialisation is lowered, a plain barrier is that of the warps that run its region.
static void translate_barrier(TcFrame *frame, const TcOp *op) {
  const char *aligned = tc_op_int(op, "aligned", 1) ? ".aligned" : "";
  if (op->operands.count == 0 && frame->group.warp_count > 0) {
    decode_text(frame, op, "barrier.sync%s %d, %d", aligned, frame->group.barrier,
                frame->group.warp_count * TC_WARP_SIZE);
  } else if (op->operands.count == 0 || !tc_op_operand(op, "id")) {
    decode_text(frame, op, "barrier.sync%s 0%s", aligned, op->operands.count > 0 ? ", $0" : "");
  } else {
    decode_text(frame, op, "barrier.sync%s $0%s", aligned, op->operands.count > 1 ? ", $1" : "");
  }
}

static void translate_matrix_move(TcFrame *frame, const TcOp *op) {
  const TcAttr *shape = tc_op_attr(op, "shape");
  bool is_plain =
      (!shape || (shape->string && strstr(shape->string, "m = 8, n = 8"))) && strcmp(word_of(op, "eltType"), "b8") != 0;
  const char *modifiers =
      tc_arena_format(&frame->builder->scratch, "sync.aligned.%s%s%s.b16", is_plain ? "m8n8" : "m16n16",
                      strcmp(word_of(op, "layout"), "col") == 0 ? ".trans" : "",
                      tc_llvm_address_space(op->operands.items[0]->type) == TC_SPACE_SHARED ? ".shared" : "");
  int64_t count = op->results.count > 0 ? tc_leaf_count(frame, tc_op_result(op)->type) : op->operands.count - 1;
  if (op->results.count > 0) {
    decode_text(frame, op, "ldmatrix.%s.x%" PRId64 " %s, [$%" PRId64 "]", modifiers, tc_op_int(op, "num", 0),
                list_of(frame, 0, count), count);
  } else {
    decode_text(frame, op, "stmatrix.%s.x%" PRId64 " [$0], %s", modifiers, count, list_of(frame, 1, count));
  }
}

static TcIntList counting_from(TcFrame *frame, int64_t first, int64_t end) {
  TcIntList numbers = {0};
  for (int64_t i = first; i < end; i++) TC_PUSH(&frame->builder->scratch, &numbers, i);
  return numbers;
}

static const char *element_name(const TcOp *op, const char *attribute) {
  static const char *const names[] = {"s8", "s32", "e4m3", "e5m2", "f16", "bf16", "tf32", "f32"};
  return names[tc_op_int(op, attribute, 0)];
}

static void translate_group_product(TcFrame *frame, const TcOp *op) {
  TcTypeList sum = {0};
  TcTypeList a = {0};
  list_parts(frame, &sum, tc_op_result(op)->type);
  list_parts(frame, &a, op->operands.items[0]->type);
  bool has_a_in_registers = tc_llvm_is_aggregate(op->operands.items[0]->type);
  bool has_sum = tc_op_operand(op, "opC") != NULL;
  const char *type = element_name(op, "eltTypeA");
  TcText text = {0};
  tc_text_format(&text, "wgmma.mma_async.sync.aligned.m%" PRId64 "n%" PRId64 "k%" PRId64 ".%s.%s.%s %s, ",
                 tc_op_int(op, "m", 0), tc_op_int(op, "n", 0), tc_op_int(op, "k", 0), element_name(op, "eltTypeC"),
                 type, element_name(op, "eltTypeB"), list_of(frame, 0, sum.count));
  if (has_a_in_registers) tc_text_add(&text, list_of(frame, sum.count, a.count));
  if (!has_a_in_registers) tc_text_format(&text, "$%d", sum.count);
  tc_text_format(&text, ", $%d, ", sum.count + a.count);
  tc_text_format(&text, has_sum ? "$%d" : "0", sum.count + a.count + 1);
  if (strcmp(type, "s8") != 0) tc_text_add(&text, ", 1, 1");
  if (strstr(type, "f16") && !has_a_in_registers) tc_text_format(&text, ", %d", tc_op_int(op, "layoutA", 0) != 0);
  if (strstr(type, "f16")) tc_text_format(&text, ", %d", tc_op_int(op, "layoutB", 0) == 0);
  TcAsmOperands inputs = operands_of(frame, op->operands);
  decode(frame, op, text.bytes, inputs, counting_from(frame, a.count + 2, inputs.count));
  tc_text_free(&text);
}

static void translate_acquiring_load(TcFrame *frame, const TcOp *op) {
  static const char *const scopes[] = {"", "gpu", "cta", "sys"};
  decode_text(frame, op, "mov.b64 $0, 0; %s ld.global.%s.%s.b%d $0, [$1]", op->operands.count > 1 ? "@$2" : "",
              scopes[tc_op_int(op, "scope", 1)], tc_op_int(op, "sem", 0) == 1 ? "relaxed" : "acquire",
              tc_op_result(op)->type->width);
}

static void translate_fence(TcFrame *frame, const TcOp *op) {
  int64_t ordering = tc_op_int(op, "ordering", 0);
  const char *semantics = !tc_llvm_releases(ordering) ? "acquire" : !tc_llvm_acquires(ordering) ? "release" : "acq_rel";
  decode_text(frame, op, "fence.%s.%s", semantics, tc_is_block_scoped(op) ? "cta" : "gpu");
}

static bool translate_collective(TcFrame *frame, const TcOp *op) {
  const char *kind = word_of(op, "kind");
  switch (tc_op_id(op)) {
  case TC_OP_NVVM_SHFL_SYNC:
    decode_text(frame, op,
                tc_llvm_is_aggregate(tc_op_result(op)->type) ? "shfl.sync.%s.b32 $0|$1, $3, $4, $5, $2"
                                                             : "shfl.sync.%s.b32 $0, $2, $3, $4, $1",
                kind);
    break;
  case TC_OP_NVVM_REDUX_SYNC:
    decode_text(frame, op, "redux.sync.%s.%s $0, $1, $2", kind + (kind[0] == 'u'), kind[0] == 'u' ? "u32" : "s32");
    break;
  case TC_OP_NVVM_VOTE_SYNC:
    decode_text(frame, op, "vote.sync.%s.%s $0, $2, $1", kind, kind[0] == 'b' ? "b32" : "pred");
    break;
  case TC_OP_NVVM_ELECT_SYNC:
    decode_text(frame, op, "elect.sync _|$0, %s", op->operands.count > 0 ? "$1" : "-1");
    break;
  case TC_OP_NVVM_BAR_WARP_SYNC: decode_text(frame, op, "bar.warp.sync $0"); break;
  case TC_OP_GPU_BARRIER:
  case TC_OP_NVVM_BARRIER0:
  case TC_OP_NVVM_BARRIER: translate_barrier(frame, op); break;
  case TC_OP_NVVM_LDMATRIX:
  case TC_OP_NVVM_STMATRIX: translate_matrix_move(frame, op); break;
  default: return false;
  }
  return true;
}

static bool translate_asynchronous(TcFrame *frame, const TcOp *op) {
  int64_t left = tc_op_int(op, "n", 0);
  switch (tc_op_id(op)) {
  case TC_OP_NVVM_CP_ASYNC_COMMIT_GROUP: decode_text(frame, op, "cp.async.commit_group"); break;
  case TC_OP_NVVM_CP_ASYNC_WAIT_GROUP: decode_text(frame, op, "cp.async.wait_group %" PRId64, left); break;
  case TC_OP_NVVM_CP_ASYNC_MBARRIER_ARRIVE:
    decode_text(frame, op, "cp.async.mbarrier.arrive%s.shared.b64 [$0]", tc_op_flag(op, "noinc") ? ".noinc" : "");
    break;
  case TC_OP_NVVM_CP_ASYNC_BULK_COMMIT_GROUP: decode_text(frame, op, "cp.async.bulk.commit_group"); break;
  case TC_OP_NVVM_CP_ASYNC_BULK_WAIT_GROUP:
    decode_text(frame, op, "cp.async.bulk.wait_group%s %" PRId64, tc_op_flag(op, "read") ? ".read" : "", left);
    break;
  case TC_OP_NVVM_FENCE_PROXY: decode_text(frame, op, "fence.proxy.%s", word_of(op, "kind")); break;
  case TC_OP_LLVM_FENCE: translate_fence(frame, op); break;
  case TC_OP_NVVM_WGMMA_FENCE_ALIGNED: decode_text(frame, op, "wgmma.fence.sync.aligned"); break;
  case TC_OP_NVVM_WGMMA_COMMIT_GROUP_SYNC_ALIGNED: decode_text(frame, op, "wgmma.commit_group.sync.aligned"); break;
  case TC_OP_NVVM_WGMMA_WAIT_GROUP_SYNC_ALIGNED:
    decode_text(frame, op, "wgmma.wait_group.sync.aligned %" PRId64, left);
    break;
  case TC_OP_NVG_WGMMA_WAIT_GROUP:
    decode(frame, op,
           tc_arena_format(&frame->builder->scratch, "wgmma.wait_group.sync.aligned %" PRId64,
                           tc_op_int(op, "pendings", 0)),
           operands_of(frame, op->operands), counting_from(frame, 0, tc_leaf_count(frame, tc_op_result(op)->type)));
    break;
  case TC_OP_NVG_WGMMA: translate_group_product(frame, op); break;
  case TC_OP_NVVM_FENCE_MBARRIER_INIT:
  case TC_OP_NVVM_SETMAXREGISTER: break;
  default: return false;
  }
  return true;
}

bool tc_translate_assembly_op(TcFrame *frame, const TcOp *op) {
  if (tc_starts_with(tc_op_name(op), "nvvm.read.ptx.sreg.") && op->info->dialect) {
    translate_special_register(frame, op);
    return true;
  }
  switch (tc_op_id(op)) {
  case TC_OP_LLVM_INLINE_ASM: translate_inline_asm(frame, op); break;
  case TC_OP_LLVM_CALL_INTRINSIC: translate_intrinsic(frame, op); break;
  case TC_OP_NVVM_RCP_APPROX_FTZ_F: decode_text(frame, op, "rcp.approx.ftz.f32 $0, $1"); break;
  case TC_OP_NVG_LD_ACQUIRE: translate_acquiring_load(frame, op); break;
  case TC_OP_NVG_CLUSTER_ID: decode_text(frame, op, "mov.u32 $0, %%cluster_ctarank"); break;
  case TC_OP_NVG_WARP_ID: decode_text(frame, op, "mov.u32 $0, %%warpid"); break;
  case TC_OP_TTG_WARP_ID: decode_text(frame, op, "sub.u32 $0, %%warpid, %d", frame->group.first_warp); break;
  default: return translate_collective(frame, op) || translate_asynchronous(frame, op);
  }
  return true;
}
