// Values, the sets that hold them, and which sets a file can see.
#ifndef PTXSPEC_EXPAND_SETS_H
#define PTXSPEC_EXPAND_SETS_H

#include "base/buffer.h"
#include "model/model.h"
#include "syntax/loader.h"

typedef enum ValueKind {
  VALUE_ABSENT,
  VALUE_MODIFIER,
  VALUE_STRING,
  VALUE_INTEGER,
  VALUE_TRUE, // What a comparison gives; false is absent, with `is_false`.
} ValueKind;

typedef struct Value {
  ValueKind kind;
  bool is_false;    // Two of these are equal, unlike other absent values.
  const char *text; // NULL for a computed integer.
  int64_t number;
  const struct Row *row; // Its columns and requirement, if it has any.
} Value;
typedef VEC(Value) Values;

typedef struct Row {
  const RowNode *node;
  const struct Row *base; // The set's row that a `for` adds to.
  // Includes the base's requirement. NULL if there is none.
  const Availability *availability;
} Row;

typedef struct Set {
  const SetNode *node;
  Values values;
  Map by_key;
  bool is_broken;
} Set;

// The sets that one file can see.
typedef struct Scope {
  Map by_name;
  VEC(const Set *) sets;
  bool is_incomplete; // An include failed, and may have held more.
} Scope;

typedef struct Expander {
  Arena *arena;
  Diagnostics *diagnostics;
  Model *model;
  const Availability *everywhere;
  Scope always_visible;
  Map scopes;
  uint64_t listed_values; // How many values all `for`s have listed so far.
  size_t longest_word;    // The longest in any file that has a scope.
  Buffer scratch;         // A reusable buffer for temporary text.
  // Each spec is expanded by a copy of the expander, and these are its own.
  Arena *passing; // Freed once the spec is expanded; NULL before and after.
  VEC(struct IntrinsicDraft *) drafts;
  Map drafts_by_name;
} Expander;

Value literal_value(const Expr *literal);
// As a spec writes it, without quotes; NULL if it is absent.
const char *value_text(Arena *arena, Value value);
// Returns a map key that is the same for equal values. The value must not be
// absent.
const char *value_key(Arena *arena, Value value);
// Appends that text, or none for an absent value, and a mark that ends it.
void write_value_key(Buffer *out, Value value);
bool values_equal(Value a, Value b);
// The literal in a column, or NULL.
const Expr *row_node_column(const RowNode *row, const char *name);
const Expr *row_column(const Row *row, const char *name);

// Reports an error and returns NULL if it names an unknown target or version.
const Availability *evaluate_requirement(Expander *expander,
                                         const Expr *requirement);
// Evaluates a row of a set or a `for`. If `base` is not NULL, the row extends
// that set's row for the same value.
Value evaluate_row(Expander *expander, const RowNode *node, const Set *base);
// The set's own copy of the value, or NULL.
const Value *set_find(Arena *arena, const Set *set, Value value);
void report_not_in_set(Expander *expander, const Set *set, Value value,
                       Span span);

const Scope *scope_of(Expander *expander, const Unit *unit);
void make_always_visible(Expander *expander, const Unit *unit);

// isa_sets.c: fills the model's Isa and effect rules. Returns false after
// reporting an error.
bool read_isa(Expander *expander, Loader *loader, const Unit *targets,
              const Unit *prelude);

#endif
