// `patch --replace`: finds the tree's statements that the specs regenerate, and
// removes them with the classes that only they used.
#include "patch/plan.h"

#include "base/files.h"
#include "base/text.h"
#include "patch/td_text.h"

#include <stdlib.h>

// An outermost statement of the `nvvm` block, with the comments above it.
typedef struct TreeStatement {
  size_t begin, first_word, end;
  TdWords words;
  VEC(const Record *) records;
  bool is_removed;
} TreeStatement;

typedef struct Replacement {
  PatchPlan *plan;
  TreeChange *file;
  VEC(TreeStatement) statements;
  Map asked_for; // The specs' intrinsics that the tree has, by name.
  Map removed;   // The statement that defined each replaced intrinsic, by name.
} Replacement;

// Moves a statement's start past any region that precedes its first word.
static size_t after_regions(const TreeChange *file, size_t begin, size_t word) {
  VEC_EACH(Region, region, file->regions) {
    if (region.end > begin && region.begin < word)
      begin = region.end;
  }
  return begin;
}

static void split_block(Replacement *replacement, size_t begin, size_t end) {
  Arena *arena = replacement->plan->arena;
  const TreeChange *file = replacement->file;
  for (size_t next; begin < end; begin = next) {
    next = td_after_statement(file->own_text, begin, end, begin);
    TdWords words =
        td_words(arena, text_copy(arena, file->own_text + begin, next - begin));
    if (words.count == 0)
      continue;
    size_t word = begin + words.items[0].offset;
    size_t start = after_regions(file, begin, word);
    if (start <= word) // Otherwise it is in another spec's region.
      VEC_PUSH(
          arena, &replacement->statements,
          (TreeStatement){
              .begin = start, .first_word = word, .end = next, .words = words});
  }
}

static bool is_helper(const TreeStatement *statement) {
  const char *keyword = statement->words.items[0].text;
  return text_equal(keyword, "class") || text_equal(keyword, "multiclass") ||
         text_equal(keyword, "defvar");
}

// Returns the checkout's text with each statement wrapped in a `let` that sets
// TargetPrefix to the statement's number, so that each record reveals its
// statement. llvm-tblgen's source locations are not enough, because some of
// them never name the `defm`.
static const char *numbered_text(const Replacement *replacement) {
  const char *text = replacement->file->own_text;
  Buffer out = {.arena = replacement->plan->arena};
  size_t done = 0;
  VEC_EACH_REF(const TreeStatement *, statement, replacement->statements) {
    if (is_helper(statement))
      continue;
    buffer_append(&out, text + done, statement->first_word - done);
    buffer_printf(&out, "let TargetPrefix = \"%u\" in ", statement_index);
    done = statement->first_word;
  }
  buffer_puts(&out, text + done);
  return buffer_text(&out);
}

static bool assign_records(Replacement *replacement) {
  PatchPlan *plan = replacement->plan;
  Tblgen tblgen = tree_tblgen(plan->tree);
  tblgen.nvvm_text = numbered_text(replacement);
  json_t *dump = tblgen.overlay && tblgen_prepare(&tblgen)
                     ? tblgen_dump(&tblgen, NULL, NULL)
                     : NULL;
  if (!dump)
    return false;
  VEC_EACH(const Record *, record, plan->records->list) {
    const char *prefix =
        tblgen_string(json_object_get(dump, record->record), "TargetPrefix");
    char *end = NULL;
    unsigned long number = strtoul(prefix, &end, 10);
    if (end > prefix && number < replacement->statements.count)
      VEC_PUSH(plan->arena, &replacement->statements.items[number].records,
               record);
  }
  json_decref(dump);
  return true;
}

// Why the record cannot be replaced, or NULL.
static const char *obstacle_in(const Replacement *replacement,
                               const Record *record) {
  const PatchPlan *plan = replacement->plan;
  const Intrinsic *intrinsic = map_get(&replacement->asked_for, record->name);
  if (!intrinsic)
    return text_format(plan->arena, "%s is not among the intrinsics to replace",
                       record->name);
  Differences differences = record_differences(
      plan->arena,
      record_in_release(plan->arena, intrinsic, plan->tree->llvm->release),
      record);
  if (differences.count == 0)
    return NULL;
  return text_format(
      plan->arena, "%s differs in its %s", record->name,
      difference_text(plan->arena, differences.items[0], "the tree"));
}

// The name of a class that the statement also defines, or NULL.
static const char *other_definition(const TreeStatement *statement) {
  const TdWord *words = statement->words.items;
  for (uint32_t i = 1; i < statement->words.count; i++)
    if (text_equal(words[i - 1].text, "class") ||
        text_equal(words[i - 1].text, "multiclass"))
      return words[i].text;
  return NULL;
}

static void judge_statement(const Replacement *replacement,
                            TreeStatement *statement) {
  const PatchPlan *plan = replacement->plan;
  const char *obstacle = NULL;
  bool is_wanted = false;
  VEC_EACH(const Record *, record, statement->records) {
    is_wanted |= map_get(&replacement->asked_for, record->name) != NULL;
    obstacle = obstacle ? obstacle : obstacle_in(replacement, record);
  }
  const char *other = other_definition(statement);
  if (!obstacle && other)
    obstacle = text_format(plan->arena, "it also defines %s", other);
  statement->is_removed = is_wanted && !obstacle;
  uint32_t at = (uint32_t)statement->first_word;
  Span keyword = {replacement->file->old, at,
                  at + (uint32_t)strlen(statement->words.items[0].text)};
  if (is_wanted && obstacle)
    report(plan->diagnostics, SEVERITY_NOTE, keyword, "left-alone",
           "this statement is left alone: %s", obstacle);
}

static void add_words(Map *used, TdWords words) {
  VEC_EACH(TdWord, word, words) {
    if (!word.is_definition)
      map_add(used, word.text, word.text);
  }
}

// The words of the back end's .td files. False if the tree has none of those.
static bool add_backend_words(const PatchPlan *plan, Map *used) {
  Strings paths = tree_files(plan->tree, TREE_BACKEND, ".td");
  bool has_any = false;
  VEC_EACH(const char *, path, paths) {
    const char *text =
        read_file(plan->arena, tree_path(plan->tree, path), NULL);
    if (text)
      add_words(used, td_words(plan->arena, text));
    has_any |= text != NULL;
  }
  return has_any;
}

// A class or list is used only below its definition, so one pass from the
// bottom up finds all that are no longer used.
static void remove_unused_helpers(Replacement *replacement, size_t block_end) {
  const PatchPlan *plan = replacement->plan;
  Map used = {.arena = plan->arena};
  Map was_used = {.arena = plan->arena};
  if (!add_backend_words(plan, &used))
    return;
  add_words(&used,
            td_words(plan->arena, replacement->file->own_text + block_end));
  for (uint32_t i = replacement->statements.count; i-- > 0;) {
    TreeStatement *statement = &replacement->statements.items[i];
    const TdWords words = statement->words;
    if (is_helper(statement) && words.count > 1)
      statement->is_removed = map_get(&was_used, words.items[1].text) &&
                              !map_get(&used, words.items[1].text);
    add_words(statement->is_removed ? &was_used : &used, words);
  }
}

static void remove_statement(Replacement *replacement,
                             const TreeStatement *statement) {
  PatchPlan *plan = replacement->plan;
  VEC_PUSH(
      plan->arena, &replacement->file->edits,
      (Edit){.begin = statement->begin, .end = statement->end, .text = ""});
  VEC_EACH(const Record *, record, statement->records) {
    map_add(&replacement->removed, record->name, statement);
  }
}

// The replaced intrinsics are listed in the spec's order, whichever run
// replaced them.
static void gather_replaced(const Replacement *replacement,
                            Addition *addition) {
  Intrinsics earlier = addition->replaced;
  uint32_t next = 0;
  addition->replaced = (Intrinsics){0};
  VEC_EACH(const Intrinsic *, intrinsic, addition->spec->intrinsics) {
    const TreeStatement *statement =
        map_get(&replacement->removed, intrinsic->name);
    if (map_get(&replacement->asked_for, intrinsic->name) != intrinsic)
      statement = NULL;
    bool is_earlier = next < earlier.count && earlier.items[next] == intrinsic;
    next += is_earlier;
    if (statement || is_earlier)
      VEC_PUSH(replacement->plan->arena, &addition->replaced, intrinsic);
    if (statement && (!addition->replaced_offset ||
                      statement->begin < addition->replaced_offset))
      addition->replaced_offset = statement->begin;
  }
}

bool plan_replacement(PatchPlan *plan) {
  Replacement replacement = {
      .plan = plan,
      .file = map_get(&plan->changes.by_path, TREE_DECLARATIONS),
      .asked_for = {.arena = plan->arena},
      .removed = {.arena = plan->arena}};
  size_t begin = 0;
  size_t end = 0;
  if (!find_declarations_block(plan, replacement.file, &begin, &end))
    return false;
  split_block(&replacement, begin, end);
  if (!assign_records(&replacement))
    return false;
  VEC_EACH_REF(const Addition *, addition, plan->additions) {
    VEC_EACH(const Intrinsic *, intrinsic, addition->present) {
      map_add(&replacement.asked_for, intrinsic->name, intrinsic);
    }
  }
  VEC_EACH_REF(TreeStatement *, statement, replacement.statements) {
    judge_statement(&replacement, statement);
  }
  remove_unused_helpers(&replacement, end);
  VEC_EACH_REF(const TreeStatement *, statement, replacement.statements) {
    if (statement->is_removed)
      remove_statement(&replacement, statement);
  }
  VEC_EACH_REF(Addition *, addition, plan->additions) {
    gather_replaced(&replacement, addition);
  }
  if (replacement.removed.count == 0)
    report(plan->diagnostics, SEVERITY_NOTE, NO_SPAN, "empty-patch",
           "%s has no hand-written statement that the specs can replace",
           plan->tree->root);
  return replacement.removed.count > 0;
}
