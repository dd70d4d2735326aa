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

typedef struct Plan {
  Arena *arena;
  Diagnostics *diagnostics;
  const Model *model;
  const PatchOptions *options;
  Tree *tree;
  const Records *records; // The tree's own, without this run's regions.
  // What earlier runs with --replace put into this run's regions, or NULL.
  const Records *replaced;
  Changes changes;
  VEC(Addition) additions;
  Strings new_sections; // The headings that the patch makes, in order.
  Intrinsics upgraded;  // Those whose old names the patch upgrades.
  Strings shared_code;  // The C++ that it adds once, for all its specs.
} Plan;

// Reads the tree's records and fills `additions`. False after an error.
bool plan_additions(Plan *plan);
// Runs llvm-tblgen on the patched declarations, and checks that they match the
// specs.
void check_declarations(Plan *plan);
// Has llvm-tblgen build the patched back end, if the tree has one.
void check_backend(Plan *plan);

// Reads `replaced`. False after an error.
bool read_replaced(Plan *plan, const Change *file);
// For --replace: removes the statements that the specs regenerate, and fills in
// `replaced` of each addition. Returns whether it removed any.
bool plan_replacement(Plan *plan);
// Joins the replacing and the added declarations into the text of a spec's
// region. Either may be empty.
const char *region_text(Arena *arena, const char *replaced, const char *added);
// Has llvm-tblgen build the intrinsics' tables, which must not change.
void check_same_tables(Plan *plan);

// An emission for the addition's narrowed model, or for the whole one.
Emission plan_emission(const Plan *plan, const Addition *addition);

bool is_part_chosen(const Plan *plan, PatchPart part);

// One for each PatchPart.
void add_declarations(Plan *plan, const Addition *addition);
void add_selection(Plan *plan, const Addition *addition);
void add_lowering(Plan *plan, const Addition *addition);
void add_docs(Plan *plan, const Addition *addition);
void add_tests(Plan *plan, const Addition *addition);
void add_builtins(Plan *plan, const Addition *addition);
void add_upgrade(Plan *plan, const Addition *addition);
void add_mlir(Plan *plan, const Addition *addition);

// For a patch that has the selection without the C++ that it needs.
void warn_of_omitted_lowering(const Plan *plan, const Addition *addition);
// Warns if the diff is too large to review, and says how to split it.
void warn_if_large(const Plan *plan, const char *diff);

// Like find_nvvm_block, but also reports it if the file has no such block.
bool find_declarations_block(Plan *plan, const Change *file, size_t *begin,
                             size_t *end);
// The place in a .td file for `fragment`: beside the family of `added`, whose
// names follow `prefix` there, but below every definition that it uses.
Place place_in_td(Plan *plan, const Change *file, const Addition *addition,
                  Intrinsics added, const char *prefix, const char *fragment);

// Each returns false if it reported a failure.
bool write_diff(const Plan *plan, Buffer *out);
bool write_mail_header(const Plan *plan, Buffer *out);

#endif
