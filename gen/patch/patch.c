#include "patch/patch.h"

#include "base/files.h"
#include "base/text.h"
#include "patch/plan.h"

typedef struct PartKind {
  const char *name;
  void (*add)(PatchPlan *plan, const Addition *addition);
  // The file that it edits. That of the docs depends on the checkout.
  const char *file;
  const char *tests;   // The folder that it adds files to, or NULL.
  const char *comment; // What starts a comment line in those files.
} PartKind;

static const PartKind part_kinds[PART_COUNT] = {
    [PART_INTRINSICS] = {"intrinsics", add_declarations, TREE_DECLARATIONS,
                         NULL, NULL},
    [PART_ISEL] = {"isel", add_selection, TREE_SELECTION, NULL, NULL},
    [PART_LOWERING] = {"lowering", add_lowering, TREE_LOWERING, NULL, NULL},
    [PART_DOCS] = {"docs", add_docs, NULL, NULL, NULL},
    [PART_TESTS] = {"tests", add_tests, NULL, TREE_TESTS, ";"},
    [PART_BUILTINS] = {"builtins", add_builtins, TREE_BUILTINS,
                       TREE_BUILTIN_TESTS, "//"},
    [PART_UPGRADE] = {"upgrade", add_upgrade, TREE_UPGRADE, TREE_UPGRADE_TESTS,
                      ";"},
    [PART_MLIR] = {"mlir", add_mlir, TREE_MLIR, TREE_MLIR_TESTS, "//"},
};

Strings patch_part_names(Arena *arena) {
  Strings names = {0};
  for (PatchPart part = 0; part < PART_COUNT; part++)
    VEC_PUSH(arena, &names, part_kinds[part].name);
  return names;
}

// Opens the part's file, so that this run's old regions are removed from it
// even if nothing is added.
static void open_for_regions(PatchPlan *plan, PatchPart part) {
  bool is_docs = part == PART_DOCS;
  const char *path =
      is_docs ? tree_docs_path(plan->tree) : part_kinds[part].file;
  if (plan->options->is_fork && path && is_file(tree_path(plan->tree, path)))
    changes_open(&plan->changes, path,
                 is_docs ? docs_comment(plan->tree->llvm) : "//");
}

// The MLIR part is opt-in, but a fork that already has it must keep it up to
// date. Otherwise its old operations would lower to intrinsics that are gone.
static bool has_mlir_regions(const PatchPlan *plan) {
  const char *text =
      plan->options->is_fork
          ? read_file(plan->arena, tree_path(plan->tree, TREE_MLIR), NULL)
          : NULL;
  Strings lines = text_split(plan->arena, text ? text : "", '\n');
  VEC_EACH(const char *, line, lines) {
    const char *owner = marker_owner(plan->arena, "//", line);
    if (owner && map_get(&plan->changes.owners, owner))
      return true;
  }
  return false;
}

bool is_part_chosen(const PatchPlan *plan, PatchPart part) {
  if (plan->options->parts != 0)
    return plan->options->parts & 1U << part;
  return part != PART_MLIR || has_mlir_regions(plan);
}

// The selection can be checked only together with its declarations.
static bool is_worked_out(const PatchPlan *plan, PatchPart part) {
  return is_part_chosen(plan, part) ||
         (part == PART_INTRINSICS && is_part_chosen(plan, PART_ISEL));
}

static void add_parts(PatchPlan *plan) {
  for (PatchPart part = 0; part < PART_COUNT; part++) {
    const PartKind *kind = &part_kinds[part];
    if (!is_worked_out(plan, part))
      continue;
    open_for_regions(plan, part);
    VEC_EACH_REF(const Addition *, addition, plan->additions) {
      kind->add(plan, addition);
      if (part == PART_ISEL && !is_part_chosen(plan, PART_LOWERING))
        warn_of_omitted_lowering(plan, addition);
    }
    if (kind->tests)
      changes_sweep(&plan->changes, kind->tests, kind->comment);
    if (text_same(kind->tests, TREE_TESTS))
      changes_sweep(&plan->changes, TREE_VERIFIER_TESTS, kind->comment);
  }
}

static void write_patch(PatchPlan *plan, Buffer *out) {
  if (!plan_additions(plan))
    return;
  if (plan->options->replaces && !plan_replacement(plan))
    return;
  add_parts(plan);
  if (plan->diagnostics->error_count == 0 && plan->options->replaces)
    check_same_tables(plan);
  else if (plan->diagnostics->error_count == 0 &&
           is_worked_out(plan, PART_INTRINSICS))
    check_declarations(plan);
  if (plan->diagnostics->error_count == 0)
    check_backend(plan);
  if (!is_part_chosen(plan, PART_INTRINSICS)) {
    // Opening the declarations marked their regions for removal, although they
    // were only to be read.
    TreeChange *file = map_get(&plan->changes.by_path, TREE_DECLARATIONS);
    file->edits.count = 0;
  }
  Buffer diff = {.arena = plan->arena};
  if (plan->diagnostics->error_count > 0 || !write_diff(plan, &diff))
    return;
  if (!plan->options->is_fork)
    warn_if_large(plan, buffer_text(&diff));
  if (diff.size == 0)
    report(plan->diagnostics, SEVERITY_NOTE, NO_SPAN, "empty-patch",
           "%s lacks nothing that was asked for", plan->tree->root);
  else if (!plan->options->is_mail || write_mail_header(plan, out))
    buffer_append(out, diff.data, diff.size);
}

void make_patch(Diagnostics *diagnostics, const Model *model,
                const PatchOptions *options, Buffer *out) {
  Arena *arena = diagnostics->arena;
  Tree *tree = tree_open(diagnostics, options->tree);
  if (!tree)
    return;
  PatchPlan plan = {.arena = arena,
                    .diagnostics = diagnostics,
                    .model = model,
                    .options = options,
                    .tree = tree,
                    .changes = {.tree = tree,
                                .is_fork = options->is_fork,
                                .owners = {.arena = arena},
                                .by_path = {.arena = arena}}};
  VEC_EACH(const Spec *, spec, model->specs) {
    map_add(&plan.changes.owners, spec->identifier, spec);
  }
  write_patch(&plan, out);
  tree_close(tree);
}
