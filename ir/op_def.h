// Ops are data: one row declares an op, and its parser, printer, verifier and reference entry follow from the row.
// docs/internals/adding-an-op.md describes the small languages in these strings.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "ir/op_ids.h"

typedef struct TcOp TcOp;
typedef struct TcOpDraft TcOpDraft;
typedef struct TcParser TcParser;
typedef struct TcPrinter TcPrinter;

typedef enum TcTrait {
  TC_ELEMENTWISE = 1 << 0, // Each lane of a result depends on that lane of the operands alone.
  TC_COMMUTATIVE = 1 << 1,
  TC_CONSTANT = 1 << 2,
  TC_TERMINATOR = 1 << 3,
  TC_ISOLATED = 1 << 4, // Its regions use no value from outside.
  TC_FUNCTION = 1 << 5,
  TC_CALL = 1 << 6,
  TC_SYMBOL_TABLE = 1 << 7,
  TC_EQUAL_GROUPS = 1 << 8,       // Its variadic operand groups are equally long, so the generic form gives no sizes.
  TC_MAY_TRAP = 1 << 9,           // Has undefined behaviour for some operands, so it may not be run speculatively.
  TC_BRANCHING_REGIONS = 1 << 10, // Its regions may have several blocks.
  TC_NO_TERMINATOR = 1 << 11,
  TC_STRUCTURED = 1 << 12,  // A linalg op that is a nest of loops over indexing maps.
  TC_CONTRACTION = 1 << 13, // Sums products, as a matrix product does.
  TC_ATOMIC = 1 << 14,
  TC_RETURN = 1 << 15,       // Leaves a function.
  TC_YIELD = 1 << 16,        // Hands its operands to the op around it.
  TC_PROGRAM_ID = 1 << 17,   // Gives the place of the program in its grid.
  TC_STORE = 1 << 18,        // Stores or copies data to memory.
  TC_SYNCHRONISES = 1 << 19, // Waits, signals or orders accesses.
  TC_CONTROL_FLOW = 1 << 20, // Only chooses when its regions run, so they may hold an op that was not read.
} TcTrait;

// What the op itself does besides making results. The ops in its regions count too: see tc_op_effects.
typedef enum TcEffect {
  TC_READS = 1 << 0,
  TC_WRITES = 1 << 1, // Also printing, asserting and synchronising.
  TC_ALLOCATES = 1 << 2,
  TC_FREES = 1 << 3,
  TC_ANY_EFFECT = TC_READS | TC_WRITES | TC_ALLOCATES | TC_FREES,
} TcEffect;

enum { TC_VARIADIC = -1, TC_MAX_OLDER_SYNTAXES = 4 };

typedef struct TcOpDef {
  const char *name;        // The build derives the op's id from it: "arith.addi" gives TC_OP_ARITH_ADDI.
  const char *older_names; // Separated by spaces. The op is renamed as it is read.

  const char *operands;   // "ptr:pointer mask:bool? indices:index*"
  const char *results;    // Likewise.
  const char *attributes; // "axis:i32 fastmath:#arith.fastmath?"
  // Attributes that change no result, separated by spaces. Any other that has no dialect prefix, and that the row does
  // not declare, could mean anything, so the op is not read.
  const char *hints;
  const char *types; // "mask = bool(ptr); result = pointee(ptr)"
  int regions;       // A count, or TC_VARIADIC.
  int successors;    // Likewise.
  TcOpId terminator; // What its regions' blocks end with. The parser adds it where the text leaves it out.

  const char *syntax; // With none, the op has only the generic form.
  const char *older_syntax[TC_MAX_OLDER_SYNTAXES];
  // What the directive `custom` reads and writes. With `parse` alone, the op prints in generic form.
  bool (*parse)(TcParser *parser, TcOpDraft *draft);
  void (*print)(TcPrinter *printer, const TcOp *op);
  const char *custom_attributes; // Those that `print` spells, and attr-dict leaves out. Separated by spaces.
  // Runs once the text is read, in either form, to turn older attributes and operands into today's.
  bool (*upgrade)(TcParser *parser, TcOpDraft *draft);

  // Runs after all that the row declares has been checked, and after the ops in its regions.
  bool (*verify)(const TcOp *op, TcError *error);

  unsigned traits;
  unsigned effects;
  const char *summary;
  const char *undefined; // When the op gives poison or has undefined behaviour.
  const void *details;   // For a family of ops that shares its hooks.
} TcOpDef;

// A dialect type that reads as `!name<4x8xELEMENT, parameters>`; the shape may be empty.
typedef struct TcShapedTypeDef {
  const char *name;
  const char *older_name;
} TcShapedTypeDef;

// The build registers each tc_dialect_NAME under ir/dialects. A large dialect may take several files.
typedef struct TcDialect {
  const char *name;
  const char *older_name; // An older prefix of all its ops.
  const TcOpDef *ops;
  int op_count;
  const TcShapedTypeDef *types;
  int type_count;
} TcDialect;

// Ended by NULL.
extern const TcDialect *const tc_dialects[];
