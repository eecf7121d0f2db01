// Follows a function's signature along a pipeline: tensors become memrefs, results become out-parameters or are dropped
// in favour of the argument that they alias, and descriptors become a pointer with sizes and strides.
#pragma once

#include "interpreter/run.h"

typedef struct TcSignature TcSignature;

// The signature of a pipeline's source. It keeps nothing of the entry, whose context may be destroyed.
TcSignature *tc_signature_create(const TcOp *entry);
// The signature of a version that comes after `earlier`. NULL, with an "unsupported" error, if it cannot be followed.
TcSignature *tc_signature_follow(const TcSignature *earlier, const TcOp *entry, TcError *error);
// Takes NULL.
void tc_signature_destroy(TcSignature *signature);

// Like tc_interpret, but in the source's terms: `launch` has this version's entry and the source's arguments, and the
// outputs and the watch are numbered as the source's. `earlier` is a finished run of any earlier version on the same
// arguments, which gives out-parameters their sizes. It may be NULL for the source itself.
void tc_interpret_as_source(const TcSignature *signature, const TcLaunch *launch, const TcRunResult *earlier,
                            const TcRunOptions *options, TcRunResult *result);

// Whether such a run needs `earlier`.
bool tc_signature_needs_model(const TcSignature *signature);

// The arguments that such a run is given, which borrow the source's. False if memory is short; free them even so.
bool tc_signature_arguments(const TcSignature *signature, const TcLaunch *launch, const TcRunResult *earlier,
                            TcArrayList *arguments);
void tc_signature_free_arguments(const TcSignature *signature, TcArrayList *arguments);
