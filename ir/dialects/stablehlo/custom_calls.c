// The custom calls that JAX emits. One whose types are not as its target expects is no error, only unknown.
#include "ir/dialects/stablehlo/stablehlo.h"

// Each word of a signature is an array: a letter for each axis after those of the batch, and then its element, which is
// the routine's own (e), the real one (r) or an integer (i). A letter stands for one size, and k for the less of m and
// n.
static const struct {
  const char *name;
  TcLapackRoutine routine;
  const char *operands;
  const char *results;
} routines[] = {
    {"potrf", TC_POTRF, "nne", "nne i"},
    {"trsm", TC_TRSM, "sse mne", "mne"},
    {"getrf", TC_GETRF, "mne", "mne ki i"},
    {"geqrf", TC_GEQRF, "mne", "mne ke"},
    {"orgqr", TC_ORGQR, "mne se", "mne"},
    {"ungqr", TC_ORGQR, "mne se", "mne"},
    {"gtsv", TC_GTSV, "me me me mne", "me me me mne i"},
    {"syevd", TC_SYEVD, "nne", "nne nr i"},
    {"heevd", TC_SYEVD, "nne", "nne nr i"},
    {"gesdd", TC_GESDD, "mne", "mne kr mue vne i"},
    {"gesvd", TC_GESDD, "mne", "mne kr mue vne i"},
};

typedef struct Signature {
  const TcOp *op;
  TcDims batch;
  int64_t sizes['z' + 1]; // By letter; one more than the size, once it is known.
} Signature;

static int64_t size_of(const Signature *signature, char letter) {
  return signature->sizes[(int)letter] - 1;
}

static bool has_element(const Signature *signature, const TcType *type, char letter) {
  const TcType *own = signature->op->operands.items[0]->type->element;
  if (letter == 'i') return tc_type_is_int(type->element);
  return tc_hlo_kind(own) & TC_HLO_INEXACT && !own->quantization &&
         type->element == (letter == 'r' && own->part ? own->part : own);
}

static bool match(Signature *signature, const char *words, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    int axes = (int)strcspn(words, " ") - 1;
    if (axes < 0 || type->kind != TC_TYPE_TENSOR || !tc_type_is_static(type) ||
        type->rank != signature->batch.count + axes || !has_element(signature, type, words[axes]))
      return false;
    for (int axis = 0; axis < type->rank; axis++) {
      int letter = axis < signature->batch.count ? 0 : words[axis - signature->batch.count];
      if (letter && signature->sizes[letter] == 0) signature->sizes[letter] = type->shape[axis] + 1;
      if (type->shape[axis] != (letter ? signature->sizes[letter] - 1 : signature->batch.at[axis])) return false;
    }
    words += axes + 1 + (words[axes + 1] == ' ');
  }
  return *words == '\0';
}

static bool sizes_fit(const Signature *signature, TcLapackRoutine routine) {
  int64_t m = size_of(signature, 'm');
  int64_t n = size_of(signature, 'n');
  int64_t k = m < n ? m : n;
  int64_t u = size_of(signature, 'u');
  int64_t v = size_of(signature, 'v');
  if (routine == TC_TRSM) return size_of(signature, 's') == (tc_hlo_lapack_flag(signature->op, "side") == 'L' ? m : n);
  if (routine == TC_ORGQR) return size_of(signature, 's') <= n && n <= m;
  if (routine == TC_GESDD && !((u == m && v == n) || (u == k && v == k))) return false;
  return size_of(signature, 'k') < 0 || size_of(signature, 'k') == k;
}

// LAPACK reads columns, so under any other layout it would see other matrices.
static bool has_column_major_matrices(const TcOp *op, const char *name, TcValueList values, int batch_rank) {
  const TcAttr *layouts = tc_op_attr(op, name);
  bool ok = layouts && layouts->kind == TC_ATTR_ARRAY && layouts->elements.count == values.count;
  for (int i = 0; ok && i < values.count; i++) {
    const TcAttr *layout = layouts->elements.items[i];
    int rank = values.items[i]->type->rank;
    ok = layout->kind == TC_ATTR_DENSE && layout->dense.bytes && tc_type_element_count(layout->type) == rank;
    for (int place = 0; ok && place < rank; place++)
      ok = tc_attr_bits(layout, place) == (rank == batch_rank + 2 && place < 2 ? batch_rank + place : rank - 1 - place);
  }
  return ok;
}

// "lapack_spotrf_ffi" has the name "potrf".
static bool has_name(const char *target, const char *name) {
  if (!tc_starts_with(target, "lapack_") || !target[strlen("lapack_")]) return false;
  target += strlen("lapack_s");
  return tc_starts_with(target, name) && strcmp(target + strlen(name), "_ffi") == 0;
}

TcLapackRoutine tc_hlo_lapack_routine(const TcOp *op, int *batch_rank) {
  for (int i = 0; i < TC_COUNT(routines) && op->operands.count > 0; i++) {
    if (!has_name(tc_op_string(op, "call_target_name"), routines[i].name)) continue;
    Signature signature = {op, .batch = tc_dims_of(op->operands.items[0]->type)};
    *batch_rank = signature.batch.count -= (int)strcspn(routines[i].operands, " ") - 1;
    bool fits = *batch_rank >= 0 && match(&signature, routines[i].operands, op->operands) &&
                match(&signature, routines[i].results, op->results) && sizes_fit(&signature, routines[i].routine) &&
                has_column_major_matrices(op, "operand_layouts", op->operands, *batch_rank) &&
                has_column_major_matrices(op, "result_layouts", op->results, *batch_rank);
    if (fits) return routines[i].routine;
  }
  return TC_NO_ROUTINE;
}

int tc_hlo_lapack_flag(const TcOp *op, const char *name) {
  const TcAttr *config = tc_op_attr(op, "mhlo.backend_config");
  if (!config) config = tc_op_attr(op, "backend_config");
  const TcAttr *flag = config && config->kind == TC_ATTR_DICTIONARY ? tc_attr_dict_get(config->entries, name) : NULL;
  return flag && flag->kind == TC_ATTR_INTEGER ? (int)(flag->integer & 0xFF) : 0;
}

bool tc_hlo_is_annotation(const TcOp *op) {
  const char *target = tc_op_string(op, "call_target_name");
  bool annotates = strcmp(target, "Sharding") == 0 || strcmp(target, "LayoutConstraint") == 0 ||
                   strcmp(target, "annotate_device_placement") == 0;
  return annotates && op->operands.count == 1 && op->results.count == 1 &&
         op->operands.items[0]->type == tc_op_result(op)->type;
}

bool tc_hlo_is_shape_assertion(const TcOp *op) {
  if (strcmp(tc_op_string(op, "call_target_name"), "shape_assertion") != 0 || op->operands.count == 0) return false;
  const TcType *condition = op->operands.items[0]->type;
  return condition->kind == TC_TYPE_TENSOR && condition->rank == 0 && tc_type_is_bool(condition->element) &&
         op->results.count == 0;
}
