// Tiles that functions take and give.
#pragma once

#include "compiler/pass.h"

// Changes each vector within the root, and in the types of its functions. Fails at a memref of vectors.
bool tc_turn_vectors_into_tensors(TcPassRun *run, TcOp *root);

// Makes each tile a memref, which its users read. The results of calls are the caller's to free.
void tc_receive_as_memrefs(TcBuilder builder, TcValueList values, bool is_owned);
// Stores the tiles that a call or a return hands on, and hands on their buffers.
void tc_send_as_memrefs(TcOp *op);
// Changes a function's type and its arguments.
void tc_take_tiles_as_memrefs(TcOp *function);
