// TTGIR's shared memory, and the async ops that go on using it after they have started.
//
// An async op does its work at once. Until its group has been waited for, touching what it writes, or writing what it
// reads, is a race.
#pragma once

#include "interpreter/memory/memory.h"
#include "interpreter/ops/triton/async_groups.h"

// The view that an operand holds. NULL after a finding, if it is poison.
const TcView *tc_shared_view(TcExec *exec, const TcStep *step, int operand);
// All the elements of an operand's view. `group` is NULL for an access that ends at once. The caller releases the data.
TcData *tc_shared_read(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group);
bool tc_shared_write(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group, const TcData *from);

// The functions of ops whose first result comes from their first operand, if they have one.
bool tc_shared_allocate(TcExec *exec, const TcStep *step);
bool tc_shared_load(TcExec *exec, const TcStep *step);
bool tc_shared_reshape(TcExec *exec, const TcStep *step);
bool tc_shared_transpose(TcExec *exec, const TcStep *step);

// The state of the mbarrier that an operand's view starts with, zeroed at first. NULL after a finding.
void *tc_shared_barrier(TcExec *exec, const TcStep *step, int operand, size_t size);

// As the program ends. False after a finding: a TMA store may still be reading the buffer, which the next program gets.
bool tc_check_stores_ended(TcExec *exec, const TcBuffer *buffer);
