// tilecheck's C interface: the library (tc_job, tc_result) and plug-in passes (tc_ir).
// docs/reference/c-api.md describes them. Later releases add to this header and change nothing in it.
#ifndef TILECHECK_H
#define TILECHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TC_VERSION "0.1.0"
// Grows when the header does. A tilecheck loads the plug-ins of its own number and of all earlier ones.
#define TC_ABI_VERSION 1

#define TC_API __attribute__((visibility("default")))

// ---- The library ----
// Programs are MLIR text. A job or a result is for one thread at a time; any number may be in use at once.

typedef struct TcJob TcJob;       // Flags and arguments, for any number of calls.
typedef struct TcResult TcResult; // What one call found. It outlives its job, and owns all that it gives out.

// The library's own TC_VERSION.
TC_API const char *tc_version(void);

TC_API TcJob *tc_job_create(void);
TC_API void tc_job_destroy(TcJob *job);

// A mistake in either of these makes the verdict of the calls that follow `error`.

// A flag of the command line: ("--grid", "4,2"), or ("--exact", NULL).
TC_API void tc_job_add_flag(TcJob *job, const char *flag, const char *value);
// Copies the entry's next argument, which is dense and row-major. `type` is that of an element, as in MLIR: "f32",
// "bf16", "i1", "index". A scalar has rank 0. With no argument, inputs are generated.
TC_API void tc_job_add_argument(TcJob *job, const char *type, int rank, const int64_t *shape, const void *data);

// These do what the commands do, and never return NULL. `passes` is as for --passes;
// NULL is as if that flag were left out.
TC_API TcResult *tc_job_run(const TcJob *job, const char *program);
TC_API TcResult *tc_job_diff(const TcJob *job, const char *before, const char *after);
TC_API TcResult *tc_job_diff_passes(const TcJob *job, const char *program, const char *passes);
// `program` may be NULL.
TC_API TcResult *tc_job_diff_log(const TcJob *job, const char *program, const char *log_path);
TC_API TcResult *tc_job_opt(const TcJob *job, const char *program, const char *passes);

TC_API void tc_result_destroy(TcResult *result);

// "ok", "identical", "rounding", "differs", "undefined", "unchecked" or "error".
TC_API const char *tc_result_verdict(const TcResult *result);
// 0 if the verdict is clean, as on the command line.
TC_API int tc_result_exit_code(const TcResult *result);
// The report, as --json prints it.
TC_API const char *tc_result_json(const TcResult *result);
// One string or number of that report, as text: "message", "guilty.pass", "steps.2.verdict". Of a list, its length.
// NULL if the report has no such field.
TC_API const char *tc_result_field(TcResult *result, const char *path);
// What the command prints without --json. Of opt, that is the program.
TC_API const char *tc_result_text(const TcResult *result);

// An output of a run that was `ok`, by the name that --out gives it: "result0", "arg2", "rank1/arg0".
// NULL if there is none. Each of the last three may be NULL.
TC_API const void *tc_result_output(const TcResult *result, const char *name, const char **type, int *rank,
                                    const int64_t **shape);

// ---- Plug-in passes ----
// Types, attributes and new ops are MLIR text. Ops, values and strings last until the pass ends, even once erased.
// A function that reads gives NULL or false when there is no such thing, and when it is given NULL.
// A change that cannot be made fails the pass, and those after it do nothing.

typedef struct TcIr TcIr; // One run of a pass.
typedef struct TcIrOp TcIrOp;
typedef struct TcIrValue TcIrValue;

// A plug-in is a shared library that defines `const TcPlugin tc_plugin`.
typedef struct TcPlugin {
  int abi_version; // TC_ABI_VERSION
  const char *name;
  const char *summary;
  const char *options; // With their defaults: "factor=2 force=false". May be NULL.
  const char *creates; // Dialects that it may bring into a program: "arith scf". May be NULL.
  // The root is the module, or a function under each-function(...). Several runs may go on at once.
  void (*run)(TcIr *ir, TcIrOp *root);
} TcPlugin;

TC_API extern const TcPlugin tc_plugin;

TC_API const char *tc_ir_option(TcIr *ir, const char *name);
// Fails the pass, for a program that it cannot handle. The verdict is `unchecked`.
TC_API void tc_ir_give_up(TcIr *ir, const TcIrOp *op, const char *reason);

// Visits the ops that are within `root` now, in text order. The visitor may change anything; erased ops are left out.
TC_API void tc_ir_walk(TcIr *ir, TcIrOp *root, void (*visit)(TcIr *ir, TcIrOp *op, void *state), void *state);
TC_API TcIrOp *tc_ir_parent(const TcIrOp *op);
// In the first block of one of the op's regions.
TC_API TcIrOp *tc_ir_first(const TcIrOp *op, int region);
TC_API TcIrOp *tc_ir_next(const TcIrOp *op);

TC_API const char *tc_ir_name(const TcIrOp *op);
TC_API bool tc_ir_is(const TcIrOp *op, const char *name);
// Whether it neither touches memory nor can have undefined behaviour, and so may be moved.
TC_API bool tc_ir_is_pure(const TcIrOp *op);
// As the generic form spells it: "4 : i32".
TC_API const char *tc_ir_attribute(const TcIrOp *op, const char *name);
TC_API TcIrValue *tc_ir_operand(const TcIrOp *op, int index);
TC_API TcIrValue *tc_ir_result(const TcIrOp *op, int index);
// Of the first block of one of the op's regions.
TC_API TcIrValue *tc_ir_argument(const TcIrOp *op, int region, int index);

TC_API const char *tc_ir_type(const TcIrValue *value);
// NULL for a block's argument.
TC_API TcIrOp *tc_ir_definition(const TcIrValue *value);
// One for each use, in no set order.
TC_API TcIrOp *tc_ir_user(const TcIrValue *value, int index);
// Whether it is an integer constant, or a splat of one.
TC_API bool tc_ir_is_integer(const TcIrValue *value, int64_t *integer);

// Puts ops before another, and gives the last. They are text, formatted as by printf, in which $0, $1 and so on stand
// for `values`. That list ends with NULL, and may be NULL.
TC_API TcIrOp *tc_ir_build(TcIr *ir, TcIrOp *before, TcIrValue *const *values, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// A deep copy.
TC_API TcIrOp *tc_ir_clone(TcIr *ir, const TcIrOp *op, TcIrOp *before);
TC_API void tc_ir_move(TcIr *ir, TcIrOp *op, TcIrOp *before);
TC_API void tc_ir_set_operand(TcIr *ir, TcIrOp *op, int index, TcIrValue *value);
// NULL removes it.
TC_API void tc_ir_set_attribute(TcIr *ir, TcIrOp *op, const char *name, const char *text);
TC_API void tc_ir_replace_uses(TcIr *ir, TcIrValue *value, TcIrValue *replacement);
// Its results must have no uses.
TC_API void tc_ir_erase(TcIr *ir, TcIrOp *op);

#ifdef __cplusplus
}
#endif

#endif
