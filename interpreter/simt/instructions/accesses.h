// Loads and stores, for PTX and for the LLVM dialect.
#pragma once

#include "interpreter/simt/machine/releases.h"
#include "interpreter/simt/translate/ptx_decoder.h"

typedef struct TcAccessPlan {
  TcAddressSpace space;
  int64_t offset;
  int size;      // Of each element, in bytes.
  int alignment; // Of the whole.
  bool is_atomic;
  TcOrdering ordering;
} TcAccessPlan;

// Of up to TC_WIDEST_ACCESS bytes. The registers have the width of the elements.
void tc_add_load(TcCodeBuilder *builder, TcAccessPlan plan, TcRegister base, TcRegisters targets);
void tc_add_store(TcCodeBuilder *builder, TcAccessPlan plan, TcRegister base, TcRegisters values);

// A loop around a compare-and-swap starts from a plain load, as LLVM and CUDA's own examples write it. Any value will
// do there, so this makes such a load among the last instructions a relaxed one.
void tc_relax_load_before_swap(TcCodeBuilder *builder, TcRegister base, int64_t offset);

// Drops the suffixes that only advise the caches. Gives whether a policy is the last argument.
bool tc_ptx_take_cache_hints(TcPtxSuffixes *suffixes);
// Reads `.acquire.gpu` and the like into the plan.
void tc_ptx_take_ordering(TcPtxSuffixes *suffixes, TcAccessPlan *plan);
