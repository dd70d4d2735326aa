// An intrinsic is known only once every form has been expanded, since a
// parameter stays if any variant has it. Until then it is a draft.
#ifndef PTXSPEC_EXPAND_INTRINSICS_H
#define PTXSPEC_EXPAND_INTRINSICS_H

#include "expand/plan.h"

// One entry of a binding's list of parameters or results, for one variant.
typedef struct ListEntry {
  const char *name;
  bool is_present, is_spread, is_constant, is_overloaded;
  const char *like; // The entry whose type it has, or NULL.
  Argument argument;
} ListEntry;

typedef VEC(ListEntry) ListEntries;

typedef struct BindingDraft {
  Binding *binding;
  ListEntries parameters, results;
  // What the block says for this variant.
  Statements properties;
  bool has_builtin;
  const char *record;
  ReleaseClaim releases;
  Strings old_names;
} BindingDraft;

typedef struct IntrinsicDraft {
  // This must come first, so that an Intrinsic pointer can be cast to its
  // draft.
  Intrinsic intrinsic;
  BindingRule *rule;
  bool is_settled;
  VEC(BindingDraft) bindings; // These last only while its spec is expanded.
  // For each parameter and each result, the entry that gave it.
  Strings parameter_entries, result_entries;
} IntrinsicDraft;

// entries.c
// Whether its type is `any` or `like x`.
bool entry_is_overloaded(const ParameterNode *node);
bool entry_is_any_pointer(const ParameterNode *node);
void add_entries(Plan *plan, const Variant *variant, const Statement *statement,
                 BindingDraft *draft);

// bindings.c
void bind_variant(Plan *plan, Variant *variant, const Statement *statement,
                  BindingRule *rule);
// Words joined by `.` or `::`. After `::`, a word may be a ratio, as in `2:4`.
bool is_dotted_name(const char *name);

// signatures.c: these return false after an error.
bool settle_signature(Expander *expander, IntrinsicDraft *draft);
// Reports that a binding differs from the intrinsic's first in `what`.
void report_disagreement(Expander *expander, const IntrinsicDraft *draft,
                         const BindingDraft *binding, const char *what);

// matches.c: finds the overloaded type that each `like` names. Returns false
// after reporting an error.
bool settle_matches(Expander *expander, IntrinsicDraft *draft);

// property_statements.c
// `parameters` has the names in the intrinsic's list.
void check_property(Plan *plan, Trait property, Strings parameters);

// What `properties` statements say, or what the effects give.
typedef struct PropertyChoice {
  Properties list;
  bool has_default_attrs;
  const char *because;
} PropertyChoice;

// Keeps the list sorted, with each property once.
void add_property(Arena *arena, Properties *list, Property property);
// Whether LLVM can put a Range around the values of a parameter or result.
bool can_have_range(const Parameter *parameter);
// Returns false after reporting an error.
bool read_written_properties(Expander *expander, const IntrinsicDraft *draft,
                             Statements written, PropertyChoice *choice);

// blocks.c: returns false after reporting an error.
bool settle_block(Expander *expander, IntrinsicDraft *draft);

#endif
