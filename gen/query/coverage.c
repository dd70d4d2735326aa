// Sorts an LLVM's intrinsics into the specs' families, and compares their
// records.
#include "query/coverage.h"

#include "base/text.h"
#include "lower/ir.h"
#include "tools/scratch.h"
#include "llvm/release_view.h"

static const Records *installed_records(Diagnostics *diagnostics,
                                        ToolchainOptions options,
                                        Coverage *coverage) {
  Runner runner = {0};
  Toolchain *toolchain = toolchain_new(diagnostics, &runner, options);
  if (!toolchain)
    return NULL;
  const Llvm *llvm = toolchain_llvm(toolchain);
  const Tool *program = toolchain_llvm_tool(toolchain, "llvm-tblgen");
  if (!program || !llvm->include) {
    add_note(report_unusable(diagnostics, "tool-missing",
                             "coverage needs an LLVM with llvm-tblgen and "
                             "Intrinsics.td, and none was found"),
             NO_SPAN, "name the folder of its programs with --llvm-bin");
    return NULL;
  }
  Scratch *scratch = scratch_open(diagnostics, &runner, NULL);
  if (!scratch)
    return NULL;
  Tblgen tblgen = {.diagnostics = diagnostics,
                   .runner = &runner,
                   .program = program->path,
                   .include_folder = llvm->include,
                   .overlay = scratch_path(scratch, "overlay")};
  const Records *records = records_load(&tblgen, NULL);
  scratch_close(scratch);
  coverage->llvm_version = llvm->version;
  coverage->llvm_release = llvm->release;
  return records;
}

// Assigns each whole-word prefix of the name to the family, unless an earlier
// family has claimed it.
static void claim_prefixes(Map *claims, const char *name, Family *family) {
  for (size_t size = 1; size <= strlen(name); size++)
    if (name[size] == '.' || name[size] == '\0')
      map_add_bytes(claims, name, size, family);
}

// The family that shares the most leading words with the name, or NULL.
static Family *claimant(const Map *claims, const char *name) {
  for (size_t size = strlen(name); size > 0; size--) {
    Family *family = name[size] == '.' || name[size] == '\0'
                         ? map_get_bytes(claims, name, size)
                         : NULL;
    if (family)
      return family;
  }
  return NULL;
}

static void compare(Arena *arena, Coverage *coverage, Family *family,
                    const Intrinsic *intrinsic, const Record *theirs) {
  Differences differences = record_differences(
      arena, record_in_release(arena, intrinsic, coverage->llvm_release),
      theirs);
  VEC_PUSH(arena, &family->in_both, intrinsic->name);
  VEC_EACH(Difference, difference, differences) {
    VEC_PUSH(arena, &family->mismatches,
             (Mismatch){intrinsic->name, difference});
  }
  if (differences.count > 0)
    return;
  VEC_PUSH(arena, &family->equal, intrinsic->name);
  coverage->equal++;
}

static void sort_ours(Arena *arena, Coverage *coverage, const Records *records,
                      Map *claims) {
  VEC_EACH_REF(Family *, family, coverage->families) {
    VEC_EACH(const Intrinsic *, intrinsic, family->spec->intrinsics) {
      if (intrinsic_is_superseded(intrinsic, coverage->llvm_release))
        continue;
      const Record *theirs = records_find(records, intrinsic->name);
      if (theirs)
        compare(arena, coverage, family, intrinsic, theirs);
      else
        VEC_PUSH(arena, &family->only_ours, intrinsic->name);
      if (intrinsic_is_only_declared(intrinsic))
        VEC_PUSH(arena, &family->declared, intrinsic->name);
      claim_prefixes(claims, short_name(intrinsic->name), family);
    }
    // A spec that binds nothing yet still has a family.
    VEC_EACH(const Variant *, variant, family->spec->variants) {
      claim_prefixes(claims, variant->mnemonic, family);
    }
  }
}

const Coverage *coverage_of(Diagnostics *diagnostics, const Model *model,
                            ToolchainOptions tools) {
  Arena *arena = diagnostics->arena;
  Coverage *coverage = NEW(arena, Coverage);
  const Records *records = installed_records(diagnostics, tools, coverage);
  if (!records)
    return NULL;
  VEC_EACH(const Spec *, spec, model->specs) {
    if (spec->forms.count > 0)
      VEC_PUSH(arena, &coverage->families, (Family){.spec = spec});
  }
  coverage->total = records->list.count;
  Map claims = {.arena = arena};
  sort_ours(arena, coverage, records, &claims);
  VEC_EACH(const Record *, record, records->list) {
    if (!text_starts_with(record->name, INTRINSIC_PREFIX) ||
        map_get(&model->intrinsics_by_name, record->name))
      continue;
    Family *family = claimant(&claims, short_name(record->name));
    if (family)
      VEC_PUSH(arena, &family->only_llvm, record->name);
    else
      coverage->outside++;
  }
  return coverage;
}
