// Writes and reads the index. Its head, index.json, says which conditions hold
// on each target and version, and how many files `intrinsics-N.json` there are.
// Intrinsics are assigned to those files by a hash, since an intrinsic's name
// may be too long for a file name.
#include "llvm/pattern_index.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "llvm/expression.h"

#include <errno.h>
#include <stdlib.h>

enum { INTRINSICS_PER_BUCKET = 32 };

#define HEAD_FILE "index.json"

#define LEAF_FORMAT "[issssIb]"
#define PATTERN_FORMAT "{sb si so so ss ss sb sb}"

static size_t bucket_of(const char *name, size_t bucket_count) {
  enum { MULTIPLIER = 31, MODULUS = 1000003 };
  size_t hash = 0;
  for (; *name; name++)
    hash = (hash * MULTIPLIER + (unsigned char)*name) % MODULUS;
  return hash % bucket_count;
}

static const char *bucket_path(Arena *arena, const char *folder,
                               size_t bucket) {
  return text_format(arena, "%s/intrinsics-%zu.json", folder, bucket);
}

static json_t *json_of_leaves(Leaves leaves) {
  json_t *list = json_array();
  VEC_EACH(Leaf, leaf, leaves) {
    json_array_append_new(list, json_pack(LEAF_FORMAT, (int)leaf.kind,
                                          leaf.name, leaf.type, leaf.test,
                                          leaf.tie, (json_int_t)leaf.constant,
                                          leaf.is_unsigned));
  }
  return list;
}

static json_t *json_of_selectable(const Selectable *selectable) {
  json_t *patterns = json_array();
  VEC_EACH(const Pattern *, pattern, selectable->patterns) {
    json_array_append_new(
        patterns, json_pack(PATTERN_FORMAT, "node", pattern->is_node,
                            "addrspace", pattern->addrspace, "results",
                            json_of_leaves(pattern->results), "arguments",
                            json_of_leaves(pattern->arguments), "text",
                            pattern->text, "condition", pattern->condition,
                            "convergent", pattern->is_convergent,
                            "side_effects", pattern->has_side_effects));
  }
  const Record *record = selectable->record;
  return json_pack("{sb so so so so}", "overloaded", record->is_overloaded,
                   "results", json_of_strings(record->results), "parameters",
                   json_of_strings(record->parameters), "properties",
                   json_of_strings(record->properties), "patterns", patterns);
}

// Frees the JSON.
static bool save(Diagnostics *diagnostics, const char *path, json_t *json) {
  char *text = json_dumps(json, JSON_COMPACT);
  bool is_saved =
      text && write_file(diagnostics->arena, path, text, strlen(text));
  if (!is_saved)
    report_unusable(diagnostics, "cannot-write", "cannot write %s: %s", path,
                    strerror(errno));
  free(text);
  json_decref(json);
  return is_saved;
}

typedef VEC(const Selectable *) Bucket;

// Empty buckets are written too, so that no file of an earlier index survives.
static bool write_buckets(Diagnostics *diagnostics, const char *folder,
                          const Selectables *selectables, size_t count) {
  Bucket *buckets = NEW_ARRAY(diagnostics->arena, Bucket, count);
  VEC_EACH(const Selectable *, selectable, selectables->list) {
    size_t bucket = bucket_of(selectable->record->name, count);
    VEC_PUSH(diagnostics->arena, &buckets[bucket], selectable);
  }
  for (size_t bucket = 0; bucket < count; bucket++) {
    json_t *json = json_object();
    VEC_EACH(const Selectable *, selectable, buckets[bucket]) {
      json_object_set_new(json, selectable->record->name,
                          json_of_selectable(selectable));
    }
    if (!save(diagnostics, bucket_path(diagnostics->arena, folder, bucket),
              json))
      return false;
  }
  return true;
}

static Strings distinct_conditions(Arena *arena,
                                   const Selectables *selectables) {
  Strings conditions = {0};
  Map seen = {.arena = arena};
  VEC_EACH(const Selectable *, selectable, selectables->list) {
    VEC_EACH(const Pattern *, pattern, selectable->patterns) {
      if (!map_add(&seen, pattern->condition, pattern))
        VEC_PUSH(arena, &conditions, pattern->condition);
    }
  }
  return conditions;
}

// [[version, "0110"], ...], with a digit for each condition.
static json_t *json_of_target(Arena *arena, Subtarget subtarget,
                              Strings conditions) {
  json_t *versions = json_array();
  char *digits = NEW_ARRAY(arena, char, conditions.count + 1);
  VEC_EACH(IsaVersion, version, subtarget.isa->versions) {
    if (!release_compiles_for(subtarget.llvm, subtarget.target, version))
      continue;
    subtarget.ptx = version.version;
    VEC_EACH(const char *, condition, conditions) {
      digits[condition_index] =
          condition_holds(condition, &subtarget) == VERDICT_TRUE ? '1' : '0';
    }
    json_array_append_new(versions, json_pack("[is]", version.version, digits));
  }
  return versions;
}

bool index_write(Diagnostics *diagnostics, const char *folder,
                 const Selectables *selectables, const Isa *isa,
                 const LlvmRelease *llvm) {
  Arena *arena = diagnostics->arena;
  Strings conditions = distinct_conditions(arena, selectables);
  size_t bucket_count = selectables->list.count / INTRINSICS_PER_BUCKET + 1;
  json_t *targets = json_object();
  VEC_EACH(const Target *, target, isa->targets) {
    json_object_set_new(
        targets, target->name,
        json_of_target(arena, (Subtarget){isa, llvm, target, 0}, conditions));
  }
  return save(diagnostics, path_join(arena, folder, HEAD_FILE),
              json_pack("{sI so so}", "buckets", (json_int_t)bucket_count,
                        "conditions", json_of_strings(conditions), "targets",
                        targets)) &&
         write_buckets(diagnostics, folder, selectables, bucket_count);
}

static json_t *load(Diagnostics *diagnostics, const char *path) {
  json_error_t error;
  json_t *json = json_load_file(path, 0, &error);
  if (!json)
    report_unusable(diagnostics, "bad-index", "cannot read %s: %s", path,
                    error.text);
  return json;
}

static const char *keep(Arena *arena, const char *text) {
  return text_format(arena, "%s", text ? text : "");
}

static Strings strings_of_json(Arena *arena, const json_t *list) {
  Strings strings = {0};
  for (size_t i = 0; i < json_array_size(list); i++)
    VEC_PUSH(arena, &strings,
             keep(arena, json_string_value(json_array_get(list, i))));
  return strings;
}

static Leaves leaves_of_json(Arena *arena, const json_t *list) {
  Leaves leaves = {0};
  for (size_t i = 0; i < json_array_size(list); i++) {
    int kind = LEAF_UNREADABLE, is_unsigned = 0;
    const char *name = NULL, *type = NULL, *test = NULL, *tie = NULL;
    json_int_t constant = 0;
    json_unpack(json_array_get(list, i), LEAF_FORMAT, &kind, &name, &type,
                &test, &tie, &constant, &is_unsigned);
    VEC_PUSH(arena, &leaves,
             (Leaf){(LeafKind)kind, keep(arena, name), keep(arena, type),
                    keep(arena, test), keep(arena, tie), constant,
                    .is_unsigned = is_unsigned});
  }
  return leaves;
}

static const Pattern *pattern_of_json(Arena *arena, json_t *json) {
  int is_node = 0, is_convergent = 0, has_side_effects = 0,
      addrspace = ANY_ADDRSPACE;
  json_t *results = NULL, *arguments = NULL;
  const char *text = NULL, *condition = NULL;
  json_unpack(json, PATTERN_FORMAT, "node", &is_node, "addrspace", &addrspace,
              "results", &results, "arguments", &arguments, "text", &text,
              "condition", &condition, "convergent", &is_convergent,
              "side_effects", &has_side_effects);
  Pattern *pattern = NEW(arena, Pattern);
  *pattern = (Pattern){.is_node = is_node,
                       .addrspace = addrspace,
                       .results = leaves_of_json(arena, results),
                       .arguments = leaves_of_json(arena, arguments),
                       .text = keep(arena, text),
                       .condition = keep(arena, condition),
                       .is_convergent = is_convergent,
                       .has_side_effects = has_side_effects};
  return pattern;
}

static const Selectable *selectable_of_json(Arena *arena, const char *name,
                                            const json_t *json) {
  Record *record = NEW(arena, Record);
  record->name = name;
  record->results = strings_of_json(arena, json_object_get(json, "results"));
  record->parameters =
      strings_of_json(arena, json_object_get(json, "parameters"));
  record->properties =
      strings_of_json(arena, json_object_get(json, "properties"));
  record->is_overloaded = json_is_true(json_object_get(json, "overloaded"));
  Selectable *selectable = NEW(arena, Selectable);
  selectable->record = record;
  const json_t *patterns = json_object_get(json, "patterns");
  for (size_t i = 0; i < json_array_size(patterns); i++)
    VEC_PUSH(arena, &selectable->patterns,
             pattern_of_json(arena, json_array_get(patterns, i)));
  return selectable;
}

static json_int_t count_buckets(const PatternIndex *index) {
  return json_integer_value(json_object_get(index->head, "buckets"));
}

static bool read_head(PatternIndex *index) {
  Diagnostics *diagnostics = index->diagnostics;
  const char *path = path_join(diagnostics->arena, index->folder, HEAD_FILE);
  if (!index->head)
    index->head = load(diagnostics, path);
  if (index->head && count_buckets(index) <= 0)
    report_unusable(diagnostics, "bad-index",
                    "cannot read %s: --prepare did not write it", path);
  return count_buckets(index) > 0;
}

bool index_find(PatternIndex *index, const char *name,
                const Selectable **found) {
  Arena *arena = index->diagnostics->arena;
  if (!read_head(index))
    return false;
  json_t *bucket =
      load(index->diagnostics,
           bucket_path(arena, index->folder,
                       bucket_of(name, (size_t)count_buckets(index))));
  if (!bucket)
    return false;
  const json_t *json = json_object_get(bucket, name);
  *found = json ? selectable_of_json(arena, name, json) : NULL;
  json_decref(bucket);
  return true;
}

// Returns NULL if the target does not support the PTX version.
static const char *digits_at(const json_t *versions, PtxVersion ptx) {
  for (size_t i = 0; i < json_array_size(versions); i++) {
    const json_t *row = json_array_get(versions, i);
    if (ptx == 0 || json_integer_value(json_array_get(row, 0)) == ptx)
      return json_string_value(json_array_get(row, 1));
  }
  return NULL;
}

const Map *index_true_conditions(PatternIndex *index, const char *target,
                                 PtxVersion ptx) {
  Arena *arena = index->diagnostics->arena;
  if (!read_head(index))
    return NULL;
  const char *digits = digits_at(
      json_object_get(json_object_get(index->head, "targets"), target), ptx);
  if (!digits) {
    report_unusable(
        index->diagnostics, "bad-index", "the index in %s has no target %s%s",
        index->folder, target,
        ptx ? text_format(arena, " at PTX " PTX_FORMAT, PTX_PARTS(ptx)) : "");
    return NULL;
  }
  Strings conditions =
      strings_of_json(arena, json_object_get(index->head, "conditions"));
  Map *holding = NEW(arena, Map);
  holding->arena = arena;
  for (uint32_t i = 0; i < conditions.count && digits[i]; i++)
    if (digits[i] == '1')
      map_add(holding, conditions.items[i], conditions.items[i]);
  return holding;
}

void index_close(PatternIndex *index) {
  json_decref(index->head);
  index->head = NULL;
}
