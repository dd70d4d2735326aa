// Adds the declarations, the selection and the llc tests. The ordinary emitters
// write them, from the narrowed model.
#include "patch/plan.h"

#include "base/files.h"
#include "base/text.h"
#include "emit/tests/ranges.h"
#include "patch/family.h"
#include "patch/narrow.h"
#include "patch/td_text.h"

// Runs one emitter on the spec. The result has no files if the emitter reported
// an error.
static Emission emit_part(const PatchPlan *plan, const Addition *addition,
                          OutputKind kind, const Map *taken_names) {
  Emission emission = plan_emission(plan, addition);
  emission.taken_names = taken_names;
  size_t errors_before = plan->diagnostics->error_count;
  emission.current_kind = kind;
  if (addition->narrowed)
    emitters[kind].emit_spec(&emission, addition->narrowed->specs.items[0]);
  if (plan->diagnostics->error_count > errors_before)
    emission.files.count = 0;
  return emission;
}

static const char *without_banner(const OutputFile *file) {
  return strchr(buffer_text(&file->text), '\n') + 1;
}

static const char *declarations_of(const PatchPlan *plan,
                                   const Addition *addition) {
  Emission emission = emit_part(plan, addition, OUTPUT_INTRINSICS, NULL);
  return emission.files.count > 0 ? without_banner(emission.files.items[0])
                                  : "";
}

bool find_declarations_block(PatchPlan *plan, const TreeChange *file,
                             size_t *begin, size_t *end) {
  if (find_nvvm_block(file->own_text, begin, end))
    return true;
  report_missing_anchor(&plan->changes, file,
                        "`let TargetPrefix = \"nvvm\" in { ... }`");
  return false;
}

void add_declarations(PatchPlan *plan, const Addition *addition) {
  Addition replacement = {0};
  if (addition->replaced.count > 0)
    replacement.narrowed =
        narrow_model(plan->model, addition->spec, addition->replaced);
  const char *text =
      region_text(plan->arena, declarations_of(plan, &replacement),
                  declarations_of(plan, addition));
  TreeChange *file = changes_open(&plan->changes, TREE_DECLARATIONS, "//");
  if (!*text || !file)
    return;
  size_t begin = 0;
  size_t end = 0;
  if (!find_declarations_block(plan, file, &begin, &end))
    return;
  // Most record names are pasted together in loops, so only llvm-tblgen knows
  // where they are defined.
  FamilySearch family =
      family_of(plan->arena, addition->spec, addition->missing);
  VEC_EACH(const Record *, record, plan->records->list) {
    if (!record->file || !text_ends_with(file->path, record->file) ||
        !text_starts_with(record->record, RECORD_PREFIX) || record->line < 1 ||
        record->line > file->old->line_starts.count)
      continue;
    size_t offset = source_line(file->old, record->line).begin;
    if (offset >= begin && offset < end)
      family_consider(&family, record->record + strlen(RECORD_PREFIX), offset);
  }
  size_t offset = family_is_found(&family)
                      ? td_after_statement(file->own_text, begin, end,
                                           family.nearest.offset)
                      : after_last_text(file->old->text, end);
  if (addition->replaced_offset)
    offset = addition->replaced_offset;
  change_place(&plan->changes, file, addition->spec, text,
               (Place){.offset = offset, .earliest = begin, .latest = end});
}

// Returns the offset of the file's last definition that the fragment uses.
// Reports any name that both the file and the fragment define.
static size_t last_needed_definition(PatchPlan *plan, const TreeChange *file,
                                     const char *fragment) {
  Map defined = {.arena = plan->arena};
  add_td_definitions(&defined, file->own_text);
  size_t last = 0;
  TdWords words = td_words(plan->arena, fragment);
  VEC_EACH(TdWord, word, words) {
    const TdWord *theirs = map_get(&defined, word.text);
    if (!theirs)
      continue;
    uint32_t at = (uint32_t)theirs->offset;
    if (word.is_definition)
      report_error(plan->diagnostics,
                   ((Span){file->old, at, at + (uint32_t)strlen(word.text)}),
                   "record-taken",
                   "the patch would define %s, which the tree has here",
                   word.text);
    last = theirs->offset > last ? theirs->offset : last;
  }
  return last;
}

Place place_in_td(PatchPlan *plan, const TreeChange *file,
                  const Addition *addition, Intrinsics added,
                  const char *prefix, const char *fragment) {
  const char *text = file->own_text;
  size_t size = file->old->size;
  Place place = {.offset = after_last_text(file->old->text, size),
                 .latest = size};
  if (change_has_text(plan->arena, file, fragment))
    return place;
  place.earliest = last_needed_definition(plan, file, fragment);
  FamilySearch family = family_of(plan->arena, addition->spec, added);
  family_search(&family, text, prefix);
  if (family_is_found(&family))
    place.offset = td_after_statement(text, 0, size,
                                      family.nearest.offset > place.earliest
                                          ? family.nearest.offset
                                          : place.earliest);
  return place;
}

void add_selection(PatchPlan *plan, const Addition *addition) {
  Emission emission = emit_part(plan, addition, OUTPUT_ISEL, NULL);
  TreeChange *file = emission.files.count > 0
                         ? changes_open(&plan->changes, TREE_SELECTION, "//")
                         : NULL;
  if (!file)
    return;
  const char *fragment = without_banner(emission.files.items[0]);
  // An earlier patch of this spec may have taken its helpers' usual names.
  if (!change_has_text(plan->arena, file, fragment)) {
    Map taken = {.arena = plan->arena};
    add_td_definitions(&taken, file->own_text);
    fragment = without_banner(
        emit_part(plan, addition, OUTPUT_ISEL, &taken).files.items[0]);
  }
  change_place(&plan->changes, file, addition->spec, fragment,
               place_in_td(plan, file, addition, addition->missing,
                           RECORD_PREFIX, fragment));
}

// Shortens a long test name, since some file systems limit the length of a
// path. The name may end in a target and version, which are kept; the words
// just before them are dropped.
static const char *shortened(Arena *arena, const char *name) {
  enum { MOST_BYTES = 64 };
  const char *last = NULL;
  for (const char *at = name; (at = strstr(at, "-sm")); at++)
    last = at;
  if (!last)
    last = name + strlen(name);
  const char *cut = last;
  while (cut > name && ((*cut && *cut != '-') ||
                        (size_t)(cut - name) + strlen(last) > MOST_BYTES))
    cut--;
  return cut == name
             ? name
             : text_format(arena, "%.*s%s", (int)(cut - name), name, last);
}

static void add_range_test(PatchPlan *plan, const Addition *addition,
                           const Form *form) {
  Arena *arena = plan->arena;
  Intrinsics intrinsics = {0};
  VEC_EACH(const BindingRule *, rule, form->rules) {
    // One intrinsic represents its whole statement, or a large family's test
    // would be too long.
    if (rule->intrinsics.count > 0)
      VEC_PUSH(arena, &intrinsics, rule->intrinsics.items[0]);
  }
  Buffer test = {.arena = arena};
  write_range_test(&test, intrinsics);
  if (test.size > 0)
    changes_add_file(&plan->changes, addition->spec,
                     path_join(arena, TREE_VERIFIER_TESTS,
                               text_replace(arena, form->name, "_", "-")),
                     ".ll", ";", test.data);
}

void add_tests(PatchPlan *plan, const Addition *addition) {
  Arena *arena = plan->arena;
  Emission emission = emit_part(plan, addition, OUTPUT_TESTS, NULL);
  VEC_EACH(const OutputFile *, file, emission.files) {
    const char *name = path_name(file->path);
    name = text_copy(arena, name, strlen(name) - strlen(".ll"));
    changes_add_file(&plan->changes, addition->spec,
                     path_join(arena, TREE_TESTS, shortened(arena, name)),
                     ".ll", ";", without_banner(file));
  }
  if (emission.files.count == 0)
    return;
  VEC_EACH(const Form *, form, addition->narrowed->specs.items[0]->forms) {
    add_range_test(plan, addition, form);
  }
}
