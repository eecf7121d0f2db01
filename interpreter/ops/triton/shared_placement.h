// Finds allocations of shared memory that `allocation.offset` puts on top of one another while both are in use.
//
// A layout permutes the bytes within one buffer, so only an access to whole buffers has known bytes: all of an
// allocation, or one index of its first dimension. Other accesses are given the benefit of the doubt.
#pragma once

#include "interpreter/memory/memory.h"

// Call it when the buffer has just been allocated, by the op that is running.
void tc_placement_begin(TcExec *exec, const TcBuffer *buffer);
// False after a finding: a read of bytes that another allocation has written.
bool tc_placement_access(TcExec *exec, const TcView *view, const TcType *type, bool writes);
