// Triton's tensor descriptors.
#pragma once

#include "interpreter/ops/triton/async_groups.h"

// A descriptor is a record, the address of one in memory, or the address of an argument that the host describes.
bool tc_descriptor_make(TcExec *exec, const TcStep *step);
bool tc_descriptor_write(TcExec *exec, const TcStep *step);
// The descriptor is the step's first operand. The groups `indices`, or `x_offsets` and `y_offset`, place the block.
// `type` has the shape and the element of the data.
bool tc_descriptor_load(TcExec *exec, const TcStep *step, const TcType *type, TcData *to);
// Into the operand `shared`. `group` is NULL for a copy that ends at once.
bool tc_descriptor_load_to_shared(TcExec *exec, const TcStep *step, const TcAsyncGroup *group);
// Reduces into memory if the op has a `kind`; the step's plan is then what tc_descriptor_prepare_reduce gave.
bool tc_descriptor_store(TcExec *exec, const TcStep *step, const TcType *type, const TcData *from);
const void *tc_descriptor_prepare_reduce(const TcOp *op, TcArena *arena);
