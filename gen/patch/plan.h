// What the steps of `patch` share: the tree, the changes so far, and what each
// spec has that the tree lacks.
#ifndef PTXSPEC_PATCH_PLAN_H
#define PTXSPEC_PATCH_PLAN_H

#include "emit/emit.h"
#include "patch/changes.h"
#include "patch/patch.h"

typedef struct Addition {
  const Spec *spec;
  Intrinsics missing;
  // Requested, and already in the checkout with the same signatures.
  Intrinsics present;
  Intrinsics left_out; // Not in the tree, though LLVM has shipped them.
  // The intrinsics whose generated declarations replace the checkout's own. If
  // this run removes those, the offset is where the first of them stood.
  Intrinsics replaced;
  size_t replaced_offset;
  // The model narrowed to `missing`; NULL if that is empty.
  const Model *narrowed;
} Addition;

typedef struct PatchPlan {
  Arena *arena;
  Diagnostics *diagnostics;
  const Model *model;
  const PatchOptions *options;
  Tree *tree;
  const Records *records; // The tree's own, without this run's regions.
  // What earlier runs with --replace put into this run's regions, or NULL.
  const Records *replaced;
  TreeChanges changes;
  VEC(Addition) additions;
  Strings new_sections; // The headings that the patch makes, in order.
  Intrinsics upgraded;  // Those whose old names the patch upgrades.
  Strings shared_code;  // The C++ that is added once for all specs.
} PatchPlan;

// Reads the tree's records and fills `additions`. False after an error.
bool plan_additions(PatchPlan *plan);
// Runs llvm-tblgen on the patched declarations, and checks that they match the
// specs.
void check_declarations(PatchPlan *plan);
// Has llvm-tblgen build the patched back end, if the tree has one.
void check_backend(PatchPlan *plan);

// Reads `replaced`. False after an error.
bool read_replaced(PatchPlan *plan, const TreeChange *file);
// For --replace: removes the statements that the specs regenerate, and fills in
// `replaced` of each addition. Returns whether it removed any.
bool plan_replacement(PatchPlan *plan);
// Joins the replacing and the added declarations into the text of a spec's
// region. Either may be empty.
const char *region_text(Arena *arena, const char *replaced, const char *added);
// Has llvm-tblgen build the intrinsics' tables, which must not change.
void check_same_tables(PatchPlan *plan);

// An emission for the addition's narrowed model, or for the whole one.
Emission plan_emission(const PatchPlan *plan, const Addition *addition);

bool is_part_chosen(const PatchPlan *plan, PatchPart part);

// One for each PatchPart.
void add_declarations(PatchPlan *plan, const Addition *addition);
void add_selection(PatchPlan *plan, const Addition *addition);
void add_lowering(PatchPlan *plan, const Addition *addition);
void add_docs(PatchPlan *plan, const Addition *addition);
void add_tests(PatchPlan *plan, const Addition *addition);
void add_builtins(PatchPlan *plan, const Addition *addition);
void add_upgrade(PatchPlan *plan, const Addition *addition);
void add_mlir(PatchPlan *plan, const Addition *addition);

// Warns if the patch has selection patterns but not the C++ that they need.
void warn_of_omitted_lowering(const PatchPlan *plan, const Addition *addition);
// Warns if the diff is too large to review, and says how to split it.
void warn_if_large(const PatchPlan *plan, const char *diff);

// Like find_nvvm_block, but also reports it if the file has no such block.
bool find_declarations_block(PatchPlan *plan, const TreeChange *file,
                             size_t *begin, size_t *end);
// Returns the place in a .td file for `fragment`. It is next to the family of
// `added`, whose names follow `prefix` there, but below every definition that
// the fragment uses.
Place place_in_td(PatchPlan *plan, const TreeChange *file,
                  const Addition *addition, Intrinsics added,
                  const char *prefix, const char *fragment);

// Each returns false if it reported a failure.
bool write_diff(const PatchPlan *plan, Buffer *out);
bool write_mail_header(const PatchPlan *plan, Buffer *out);

#endif
