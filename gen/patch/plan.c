// Decides which intrinsics the patch adds, by what llvm-tblgen finds in the
// tree.
#include "patch/plan.h"

#include "base/files.h"
#include "base/text.h"
#include "lower/ties.h"
#include "patch/narrow.h"
#include "scan/proposals.h"
#include "llvm/release_view.h"

#include <fnmatch.h>

static bool matches(const char *glob, const char *name) {
  return fnmatch(glob, name, 0) == 0;
}

static bool any_matches(const Model *model, const char *glob) {
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    if (matches(glob, intrinsic->name))
      return true;
  }
  return false;
}

static void report_no_match(const PatchPlan *plan, const char *glob) {
  Diagnostic *diagnostic =
      report(plan->diagnostics, SEVERITY_ERROR, NO_SPAN, "no-match",
             "no intrinsic of the specs matches '%s'", glob);
  const char *prefix =
      text_starts_with(glob, INTRINSIC_PREFIX) ? "" : INTRINSIC_PREFIX;
  const char *wider = text_format(plan->arena, "%s%s%s", prefix, glob,
                                  text_ends_with(glob, "*") ? "" : "*");
  if (any_matches(plan->model, wider)) {
    add_note(diagnostic, NO_SPAN,
             "--only matches whole names; did you mean '%s'?", wider);
    return;
  }
  Strings names = {0};
  VEC_EACH(const Intrinsic *, intrinsic, plan->model->intrinsics) {
    VEC_PUSH(plan->arena, &names, intrinsic->name);
  }
  if (!add_suggestion(diagnostic, glob, names) && *prefix)
    add_note(diagnostic, NO_SPAN,
             "--only matches the names of intrinsics, which start with "
             "'" INTRINSIC_PREFIX "'");
}

static bool read_globs(const PatchPlan *plan, Strings *globs) {
  const char *only = plan->options->only;
  *globs = text_split(plan->arena, only ? only : "*", ',');
  if (globs->count == 0)
    VEC_PUSH(plan->arena, globs, "");
  VEC_EACH(const char *, glob, *globs) {
    if (only && !any_matches(plan->model, glob))
      report_no_match(plan, glob);
  }
  return plan->diagnostics->error_count == 0;
}

// Reads the intrinsics that earlier runs put between this run's markers, since
// --only adds to those. Returns false after an error, and leaves `records` NULL
// if there is nothing to keep.
static bool read_generated(PatchPlan *plan, const TreeChange *file,
                           const Records **records) {
  Buffer text = {.arena = plan->arena};
  VEC_EACH(Edit, region, file->edits) {
    buffer_append(&text, file->old->text + region.begin,
                  region.end - region.begin);
  }
  if (text.size == 0 || !(plan->options->only || plan->options->replaces))
    return true;
  *records = tree_region_records(plan->tree, buffer_text(&text));
  return *records != NULL;
}

static bool is_asked_for(const Intrinsic *intrinsic, Strings globs,
                         const Records *generated) {
  VEC_EACH(const char *, glob, globs) {
    if (matches(glob, intrinsic->name))
      return true;
  }
  VEC_EACH(const char *, old_name, intrinsic->old_names) {
    if (generated && records_find(generated, old_name))
      return true;
  }
  return generated && records_find(generated, intrinsic->name);
}

static void note_record(const PatchPlan *plan, Diagnostic *diagnostic,
                        const Record *record) {
  const TreeChange *file = map_get(&plan->changes.by_path, TREE_DECLARATIONS);
  if (record->file && text_ends_with(TREE_DECLARATIONS, record->file) &&
      record->line >= 1 && record->line <= file->old->line_starts.count)
    add_note(diagnostic, source_line(file->old, record->line),
             "the tree's definition is here");
}

// Returns whether the signatures agree.
static bool warn_of_differences(const PatchPlan *plan,
                                const Intrinsic *intrinsic,
                                const Record *theirs) {
  Differences differences = record_differences(
      plan->arena, record_of_intrinsic(plan->arena, intrinsic), theirs);
  if (differences.count == 0)
    return true;
  Diagnostic *diagnostic = report(
      plan->diagnostics, SEVERITY_WARNING, intrinsic->span, "tree-differs",
      "the tree has another %s, which is left alone", intrinsic->name);
  bool is_callable = true;
  VEC_EACH(Difference, difference, differences) {
    add_note(diagnostic, NO_SPAN, "%s: the spec has %s; the tree has %s",
             difference.field, difference.ours, difference.theirs);
    is_callable &= text_equal(difference.field, "properties") ||
                   text_equal(difference.field, "builtin");
  }
  return is_callable;
}

static void check_missing(const PatchPlan *plan, const Intrinsic *intrinsic) {
  const char *name = NULL;
  const Record *owner = records_name_owner(plan->records, intrinsic, &name);
  if (owner) {
    Diagnostic *diagnostic = report(
        plan->diagnostics, SEVERITY_ERROR, intrinsic->span, "record-taken",
        "%s needs the name %s, which the tree gives to %s", intrinsic->name,
        name, owner->name);
    note_record(plan, diagnostic, owner);
    add_note(diagnostic, NO_SPAN,
             "take the tree's name, or remove its definition first");
    return;
  }
  VEC_EACH(const char *, old_name, intrinsic->old_names) {
    const Record *old = records_find(plan->records, old_name);
    if (old)
      note_record(plan,
                  report(plan->diagnostics, SEVERITY_WARNING, intrinsic->span,
                         "old-name-defined",
                         "the tree still defines %s; remove that by hand, "
                         "since the patch only adds %s",
                         old_name, intrinsic->name),
                  old);
  }
  const TreeChange *file = map_get(&plan->changes.by_path, TREE_DECLARATIONS);
  VEC_EACH(Property, property, intrinsic->properties) {
    if (property_is(property, PROPERTY_ARG_INFO) && property.argument &&
        !strstr(file->own_text,
                text_format(plan->arena, "\"%s\"", property.argument)))
      report_warning(plan->diagnostics, intrinsic->properties_span,
                     "printer-needed",
                     "no intrinsic of the tree uses the printer %s; write that "
                     "function by hand",
                     property.argument);
  }
}

// Upstream removes an intrinsic by adding its name to AutoUpgrade.cpp, and a
// patch that adds the name would undo that. A name that the code there matches
// piece by piece is not detected.
static void warn_of_removed_names(const PatchPlan *plan) {
  const char *code =
      read_file(plan->arena, tree_path(plan->tree, TREE_UPGRADE), NULL);
  Map literals = {.arena = plan->arena};
  Strings lines = text_split(plan->arena, code ? code : "", '\n');
  VEC_EACH(const char *, line, lines) {
    Strings pieces = text_split(plan->arena, line, '"');
    // A single word could be any target's.
    for (uint32_t i = 1; i < pieces.count; i += 2)
      if (strchr(pieces.items[i], '.'))
        map_add(&literals, pieces.items[i], line);
  }
  VEC_EACH_REF(const Addition *, addition, plan->additions) {
    VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
      if (map_get(&literals, intrinsic->name + strlen(INTRINSIC_PREFIX)))
        report(plan->diagnostics, SEVERITY_WARNING, intrinsic->span,
               "name-upgraded",
               "the patch adds %s, a name that the tree's AutoUpgrade.cpp "
               "replaces",
               intrinsic->name);
    }
  }
}

static void warn_if_too_new(const PatchPlan *plan, const Intrinsic *intrinsic) {
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    const Variant *variant = binding->variant;
    if (!llc_minimum(&plan->model->isa, plan->tree->llvm, variant->availability)
             .target)
      report_warning(plan->diagnostics, variant->requires_span, "too-new",
                     "'%s' requires %s, which LLVM %s cannot compile for; its "
                     "test fails until the tree can",
                     variant->mnemonic, variant->availability->summary,
                     plan->tree->llvm->name);
  }
}

// llvm-tblgen accepts such a tie, so nothing else would show it before a build.
static void warn_of_late_ties(const PatchPlan *plan, Intrinsics added) {
  const Intrinsic *intrinsic = first_with_late_tie(added);
  if (intrinsic)
    report_warning(
        plan->diagnostics, intrinsic->span, "too-many-ties",
        "%s ties results after its first %d to inputs; llc cannot "
        "compile that until the fields for a tie in MCOperandInfo "
        "and MachineOperand are widened, which the patch does not do",
        intrinsic->name, MAX_TIED_RESULTS);
}

// If a checkout lacks an intrinsic that its release or an earlier one shipped,
// then it has removed that intrinsic. Adding it would undo the removal, so that
// requires --only.
static bool is_left_removed(const PatchPlan *plan, Addition *addition,
                            const Intrinsic *intrinsic) {
  ReleaseClaim claim = intrinsic->releases;
  int release = plan->tree->llvm->release;
  if (!claim_is_made(claim) || claim.is_proposed || claim.since > release)
    return false;
  if (!plan->options->only)
    VEC_PUSH(plan->arena, &addition->left_out, intrinsic);
  else if (!claim_includes(claim, release))
    report_warning(plan->diagnostics, intrinsic->span, "removed-intrinsic",
                   "LLVM removed %s after release %d, and the patch brings it "
                   "back",
                   intrinsic->name, claim.until);
  return !plan->options->only;
}

static void note_left_out(const PatchPlan *plan, Intrinsics left_out) {
  if (left_out.count == 0)
    return;
  const char *others =
      left_out.count > 1 ? text_format(plan->arena, " and %u more of this spec",
                                       left_out.count - 1)
                         : "";
  report(plan->diagnostics, SEVERITY_NOTE, left_out.items[0]->span,
         "removed-intrinsic",
         "the tree lacks %s%s, which LLVM has shipped; only --only adds such "
         "an intrinsic back",
         left_out.items[0]->name, others);
}

// The note is given only if --only has the exact name, since a glob may match
// it by accident.
static void note_successor(const PatchPlan *plan, const Intrinsic *intrinsic) {
  const char *only = plan->options->only;
  if (only &&
      strings_contain(text_split(plan->arena, only, ','), intrinsic->name))
    report(plan->diagnostics, SEVERITY_NOTE, intrinsic->span, "later-intrinsic",
           "from LLVM %d on, %s takes the place of an intrinsic that this tree "
           "should have, so it is left out",
           intrinsic->releases.since, intrinsic->name);
}

static void sort_intrinsic(const PatchPlan *plan, Addition *addition,
                           const Intrinsic *intrinsic) {
  int release = plan->tree->llvm->release;
  if (intrinsic->releases.since > release &&
      !intrinsic_suits_release(intrinsic, release)) {
    note_successor(plan, intrinsic);
    return;
  }
  // Adding x.i32 next to an overloaded x would capture the calls of x.
  const Record *theirs =
      records_resolve(plan->arena, plan->records, intrinsic->name);
  if (!theirs ||
      !is_type_suffix(plan->arena, intrinsic->name + strlen(theirs->name))) {
    if (is_left_removed(plan, addition, intrinsic))
      return;
    check_missing(plan, intrinsic);
    warn_if_too_new(plan, intrinsic);
    VEC_PUSH(plan->arena, &addition->missing, intrinsic);
  } else if (warn_of_differences(plan, intrinsic, theirs)) {
    VEC_PUSH(plan->arena, &addition->present, intrinsic);
  }
}

// --replace adds no intrinsic, but those that an earlier run added must stay in
// their region.
static void sort_for_replacement(const PatchPlan *plan, Addition *addition,
                                 const Intrinsic *intrinsic, bool is_asked,
                                 const Records *generated) {
  if (generated && records_find(generated, intrinsic->name))
    VEC_PUSH(plan->arena, &addition->missing, intrinsic);
  else if (is_asked && records_find(plan->records, intrinsic->name))
    VEC_PUSH(plan->arena, &addition->present, intrinsic);
}

bool plan_additions(PatchPlan *plan) {
  Strings globs = {0};
  const Records *generated = NULL;
  if (!read_globs(plan, &globs))
    return false;
  const TreeChange *file =
      changes_open(&plan->changes, TREE_DECLARATIONS, "//");
  if (!file || !read_generated(plan, file, &generated) ||
      !read_replaced(plan, file))
    return false;
  Tblgen tblgen = tree_tblgen(plan->tree);
  tblgen.nvvm_text = file->own_text;
  plan->records = tree_records(&tblgen, "the tree's intrinsics");
  if (!plan->records)
    return false;

  Intrinsics added = {0};
  VEC_EACH(const Spec *, spec, plan->model->specs) {
    Addition addition = {.spec = spec};
    VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
      if (intrinsic_is_superseded(intrinsic, plan->tree->llvm->release))
        continue;
      if (plan->replaced && records_find(plan->replaced, intrinsic->name))
        VEC_PUSH(plan->arena, &addition.replaced, intrinsic);
      else if (plan->options->replaces)
        sort_for_replacement(plan, &addition, intrinsic,
                             is_asked_for(intrinsic, globs, NULL), generated);
      else if (is_asked_for(intrinsic, globs, generated))
        sort_intrinsic(plan, &addition, intrinsic);
    }
    note_left_out(plan, addition.left_out);
    warn_of_late_ties(plan, addition.missing);
    VEC_EACH(const Intrinsic *, intrinsic, addition.missing) {
      VEC_PUSH(plan->arena, &added, intrinsic);
    }
    if (addition.missing.count > 0)
      addition.narrowed = narrow_model(plan->model, spec, addition.missing);
    VEC_PUSH(plan->arena, &plan->additions, addition);
  }
  warn_of_removed_names(plan);
  warn_of_needless_proposals(plan->diagnostics, added, plan->tree->llvm);
  return plan->diagnostics->error_count == 0;
}

Emission plan_emission(const PatchPlan *plan, const Addition *addition) {
  return (Emission){.arena = plan->arena,
                    .diagnostics = plan->diagnostics,
                    .model =
                        addition->narrowed ? addition->narrowed : plan->model,
                    .llvm = plan->tree->llvm,
                    .is_flat = plan->options->is_flat,
                    .is_for_tree = true};
}
