// Adds what stands outside the back end: clang's builtins, the upgrade of old
// names, and MLIR's operations, each with its test.
#include "patch/plan.h"

#include "base/files.h"
#include "base/text.h"
#include "emit/upstream/upstream.h"
#include "patch/td_text.h"

#define UPGRADE_ANCHOR "if (Name.consume_front(\"nvvm.\")) {"
#define UPGRADE_FUNCTION "upgradeIntrinsicFunction1("
// The operations end where the comment above this definition starts.
#define MLIR_ANCHOR "def NVVM_TargetAttr"

// Joins the folder, the prefix and the spec's name, with dashes as in
// upstream's tests.
static const char *test_stem(Arena *arena, const char *folder,
                             const char *prefix, const Spec *spec) {
  const char *name = text_replace(arena, spec->identifier, "_", "-");
  name += strspn(name, "-");
  return text_format(arena, "%s/%s%s", folder, prefix,
                     *name ? name : "intrinsics");
}

static void add_builtin_tests(PatchPlan *plan, const Addition *addition,
                              BuiltinTests tests) {
  const char *stem = test_stem(plan->arena, TREE_BUILTIN_TESTS,
                               "builtins-nvptx-", addition->spec);
  VEC_EACH_REF(const BuiltinTest *, test, tests) {
    const char *name =
        tests.count == 1
            ? stem
            : text_format(plan->arena, "%s-%s-ptx%d", stem,
                          test->minimum.target->name, test->minimum.ptx);
    changes_add_file(&plan->changes, addition->spec, name, ".c", "//",
                     buffer_text(&test->text));
  }
}

// Maps each record of clang's file to its features. Most come from loops, so
// only llvm-tblgen knows them. Returns false if it reported a failure.
static bool read_features(PatchPlan *plan, const char *text, Map *features) {
  Arena *arena = plan->arena;
  Tblgen tblgen = tree_tblgen(plan->tree);
  tblgen.include_folder = tree_path(plan->tree, TREE_CLANG_INCLUDE);
  const char *path =
      tblgen.overlay ? scratch_write(plan->tree->scratch,
                                     path_join(arena, path_name(tblgen.overlay),
                                               "clang/Basic/BuiltinsNVPTX.td"),
                                     text)
                     : NULL;
  const char *complaint = NULL;
  json_t *dump = path ? tblgen_dump(&tblgen, path, &complaint) : NULL;
  if (complaint)
    report_refusal(&tblgen, "the tree's builtins", complaint);
  const char *name;
  json_t *record;
  json_object_foreach(dump, name, record) {
    map_add(features, text_concat(arena, name, ""),
            text_concat(arena, tblgen_string(record, "Features"), ""));
  }
  json_decref(dump);
  return dump != NULL;
}

void add_builtins(PatchPlan *plan, const Addition *addition) {
  Intrinsics wanted = {0};
  VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
    if (intrinsic->builtin)
      VEC_PUSH(plan->arena, &wanted, intrinsic);
  }
  TreeChange *file =
      wanted.count ? changes_open(&plan->changes, TREE_BUILTINS, "//") : NULL;
  if (!file)
    return;
  if (!strstr(file->own_text, "class NVPTXBuiltin")) {
    report_missing_anchor(&plan->changes, file, "`class NVPTXBuiltin`");
    return;
  }
  Map records = {.arena = plan->arena};
  if (!read_features(plan, file->own_text, &records))
    return;
  Intrinsics lacking = {0};
  VEC_EACH(const Intrinsic *, intrinsic, wanted) {
    if (!map_get(&records, intrinsic->builtin))
      VEC_PUSH(plan->arena, &lacking, intrinsic);
  }
  Emission emission = plan_emission(plan, addition);
  Buffer entries = {.arena = plan->arena};
  write_builtins(&emission, &entries, lacking, &records);
  const char *text = buffer_text(&entries);
  change_place(
      &plan->changes, file, addition->spec, text,
      place_in_td(plan, file, addition, lacking, BUILTIN_PREFIX, text));
  add_builtin_tests(plan, addition, write_builtin_tests(&emission, lacking));
}

// Returns the C++ without white space, and with adjacent string literals
// joined.
static const char *with_joined_literals(Arena *arena, const char *text) {
  Buffer out = {.arena = arena};
  for (; *text; text++)
    if (!strchr(" \t\r\n", *text))
      buffer_putc(&out, *text);
  return text_replace(arena, buffer_text(&out), "\"\"", "");
}

// A copy of the intrinsic with only the old names that `code` has no case for.
static const Intrinsic *with_lacking_names(Arena *arena, const char *code,
                                           const Intrinsic *intrinsic) {
  Intrinsic *copy = NEW(arena, Intrinsic);
  *copy = *intrinsic;
  copy->old_names = (Strings){0};
  VEC_EACH(const char *, old_name, intrinsic->old_names) {
    const char *callee =
        old_callee(arena, old_name, intrinsic->bindings.items[0]);
    if (!strstr(code,
                text_format(arena, "\"%s\",Intrinsic::%s)", short_name(callee),
                            intrinsic_enumerator(intrinsic))))
      VEC_PUSH(arena, &copy->old_names, old_name);
  }
  return copy;
}

// An old name that the checkout never had needs no upgrade there. So an
// intrinsic that the checkout already has gets an upgrade only with --fork, or
// if --emit asks for it.
static Intrinsics renamed_intrinsics(const PatchPlan *plan,
                                     const Addition *addition) {
  Intrinsics renamed = {0};
  VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
    if (intrinsic->old_names.count > 0)
      VEC_PUSH(plan->arena, &renamed, intrinsic);
  }
  VEC_EACH(const Intrinsic *, intrinsic, addition->present) {
    if (intrinsic->old_names.count > 0 &&
        (plan->options->is_fork || plan->options->parts != 0))
      VEC_PUSH(plan->arena, &renamed, intrinsic);
  }
  return renamed;
}

void add_upgrade(PatchPlan *plan, const Addition *addition) {
  Arena *arena = plan->arena;
  Intrinsics renamed = renamed_intrinsics(plan, addition);
  TreeChange *file =
      renamed.count ? changes_open(&plan->changes, TREE_UPGRADE, "//") : NULL;
  if (!file)
    return;
  const char *function = strstr(file->own_text, UPGRADE_FUNCTION);
  const char *anchor = function ? strstr(function, UPGRADE_ANCHOR) : NULL;
  const char *line_end = anchor ? strchr(anchor, '\n') : NULL;
  if (!line_end) {
    report_missing_anchor(&plan->changes, file,
                          "`" UPGRADE_ANCHOR "` in " UPGRADE_FUNCTION ")");
    return;
  }
  const char *code = with_joined_literals(arena, file->own_text);
  Intrinsics lacking = {0};
  VEC_EACH(const Intrinsic *, intrinsic, renamed) {
    const Intrinsic *copy = with_lacking_names(arena, code, intrinsic);
    if (copy->old_names.count == 0)
      continue;
    VEC_PUSH(arena, &lacking, copy);
    VEC_PUSH(arena, &plan->upgraded, copy);
  }
  if (lacking.count == 0)
    return;
  // The cases go first in the branch, since the existing code there consumes
  // more of the name.
  size_t offset = (size_t)(line_end + 1 - file->own_text);
  Buffer cases = {.arena = arena};
  Buffer test = {.arena = arena};
  write_upgrade_cases(&cases, lacking);
  write_upgrade_test(&test, lacking);
  change_place(
      &plan->changes, file, addition->spec, buffer_text(&cases),
      (Place){.offset = offset, .earliest = offset, .latest = SIZE_MAX});
  changes_add_file(&plan->changes, addition->spec,
                   text_format(arena,
                               TREE_UPGRADE_TESTS "/auto_upgrade_nvvm_%s",
                               addition->spec->identifier),
                   ".ll", ";", buffer_text(&test));
}

// The start of the comment lines, if any, that lead up to `offset`.
static size_t before_comments(const char *text, size_t offset) {
  for (;;) {
    size_t end = after_last_text(text, offset);
    size_t start = end > 0 ? end - 1 : 0;
    while (start > 0 && text[start - 1] != '\n')
      start--;
    if (start == offset || !text_starts_with(text + start, "//"))
      return offset;
    offset = start;
  }
}

void add_mlir(PatchPlan *plan, const Addition *addition) {
  TreeChange *file =
      addition->narrowed ? changes_open(&plan->changes, TREE_MLIR, "//") : NULL;
  if (!file)
    return;
  const char *anchor = strstr(file->own_text, "\n" MLIR_ANCHOR);
  if (!anchor) {
    report_missing_anchor(&plan->changes, file, "`" MLIR_ANCHOR "`");
    return;
  }
  size_t end = (size_t)(anchor + 1 - file->own_text);
  Emission emission = plan_emission(plan, addition);
  Buffer operations = {.arena = plan->arena};
  Buffer test = {.arena = plan->arena};
  write_mlir_operations(&emission, &operations, addition->missing);
  write_mlir_test(&test, emission.llvm, addition->missing);
  size_t offset =
      after_last_text(file->old->text, before_comments(file->own_text, end));
  change_place(&plan->changes, file, addition->spec, buffer_text(&operations),
               (Place){.offset = offset, .latest = end});
  changes_add_file(&plan->changes, addition->spec,
                   test_stem(plan->arena, TREE_MLIR_TESTS, "", addition->spec),
                   ".mlir", "//", buffer_text(&test));
}
