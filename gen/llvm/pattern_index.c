// Writes and reads the index. `target-NAME.json` lists, for each version, the
// conditions that hold. Intrinsics go to `intrinsics-N.json` by a hash, since a
// name may be too long for a file's.
#include "llvm/pattern_index.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "llvm/expression.h"

#include <errno.h>
#include <stdlib.h>

enum { BUCKET_COUNT = 251 };

#define LEAF_FORMAT "[isssI]"
#define PATTERN_FORMAT "{sb si so so ss ss sb}"

static size_t bucket_of(const char *name) {
  enum { MULTIPLIER = 31 };
  size_t hash = 0;
  for (; *name; name++)
    hash = (hash * MULTIPLIER + (unsigned char)*name) % BUCKET_COUNT;
  return hash;
}

static const char *bucket_path(Arena *arena, const char *folder,
                               size_t bucket) {
  return text_format(arena, "%s/intrinsics-%zu.json", folder, bucket);
}

static const char *target_path(Arena *arena, const char *folder,
                               const char *target) {
  return text_format(arena, "%s/target-%s.json", folder,
                     text_identifier(arena, target));
}

static json_t *json_of_leaves(Leaves leaves) {
  json_t *list = json_array();
  VEC_EACH(Leaf, leaf, leaves) {
    json_array_append_new(list, json_pack(LEAF_FORMAT, (int)leaf.kind,
                                          leaf.name, leaf.type, leaf.test,
                                          (json_int_t)leaf.constant));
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
                            "convergent", pattern->is_convergent));
  }
  const Record *record = selectable->record;
  return json_pack("{so so so so}", "results", json_of_strings(record->results),
                   "parameters", json_of_strings(record->parameters),
                   "properties", json_of_strings(record->properties),
                   "patterns", patterns);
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

// Writes the empty ones too, so that nothing is left of an earlier index.
static bool write_buckets(Diagnostics *diagnostics, const char *folder,
                          const Selectables *selectables) {
  VEC(const Selectable *) buckets[BUCKET_COUNT] = {0};
  VEC_EACH(const Selectable *, selectable, selectables->list) {
    size_t bucket = bucket_of(selectable->record->name);
    VEC_PUSH(diagnostics->arena, &buckets[bucket], selectable);
  }
  for (size_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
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

// {"conditions": [text, ...], "versions": [[version, [position, ...]], ...]}
static json_t *json_of_target(Subtarget subtarget, Strings conditions) {
  json_t *versions = json_array();
  VEC_EACH(IsaVersion, version, subtarget.isa->versions) {
    if (!release_compiles_for(subtarget.llvm, subtarget.target, version))
      continue;
    subtarget.ptx = version.version;
    json_t *holding = json_array();
    VEC_EACH(const char *, condition, conditions) {
      if (condition_holds(condition, &subtarget) == VERDICT_TRUE)
        json_array_append_new(holding, json_integer(condition_index));
    }
    json_array_append_new(versions,
                          json_pack("[io]", version.version, holding));
  }
  return json_pack("{so so}", "conditions", json_of_strings(conditions),
                   "versions", versions);
}

bool index_write(Diagnostics *diagnostics, const char *folder,
                 const Selectables *selectables, const Isa *isa,
                 const LlvmRelease *llvm) {
  Arena *arena = diagnostics->arena;
  Strings conditions = distinct_conditions(arena, selectables);
  VEC_EACH(const Target *, target, isa->targets) {
    if (!save(diagnostics, target_path(arena, folder, target->name),
              json_of_target((Subtarget){isa, llvm, target, 0}, conditions)))
      return false;
  }
  return write_buckets(diagnostics, folder, selectables);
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
    int kind = LEAF_UNREADABLE;
    const char *name = NULL, *type = NULL, *test = NULL;
    json_int_t constant = 0;
    json_unpack(json_array_get(list, i), LEAF_FORMAT, &kind, &name, &type,
                &test, &constant);
    VEC_PUSH(arena, &leaves,
             (Leaf){(LeafKind)kind, keep(arena, name), keep(arena, type),
                    keep(arena, test), constant});
  }
  return leaves;
}

static const Pattern *pattern_of_json(Arena *arena, json_t *json) {
  int is_node = 0, is_convergent = 0, addrspace = ANY_ADDRSPACE;
  json_t *results = NULL, *arguments = NULL;
  const char *text = NULL, *condition = NULL;
  json_unpack(json, PATTERN_FORMAT, "node", &is_node, "addrspace", &addrspace,
              "results", &results, "arguments", &arguments, "text", &text,
              "condition", &condition, "convergent", &is_convergent);
  Pattern *pattern = NEW(arena, Pattern);
  *pattern = (Pattern){.is_node = is_node,
                       .addrspace = addrspace,
                       .results = leaves_of_json(arena, results),
                       .arguments = leaves_of_json(arena, arguments),
                       .text = keep(arena, text),
                       .condition = keep(arena, condition),
                       .is_convergent = is_convergent};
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
  Selectable *selectable = NEW(arena, Selectable);
  selectable->record = record;
  const json_t *patterns = json_object_get(json, "patterns");
  for (size_t i = 0; i < json_array_size(patterns); i++)
    VEC_PUSH(arena, &selectable->patterns,
             pattern_of_json(arena, json_array_get(patterns, i)));
  return selectable;
}

bool index_find(Diagnostics *diagnostics, const char *folder, const char *name,
                const Selectable **found) {
  Arena *arena = diagnostics->arena;
  json_t *bucket =
      load(diagnostics, bucket_path(arena, folder, bucket_of(name)));
  if (!bucket)
    return false;
  const json_t *json = json_object_get(bucket, name);
  *found = json ? selectable_of_json(arena, name, json) : NULL;
  json_decref(bucket);
  return true;
}

static const Map *conditions_at(Arena *arena, const json_t *target,
                                PtxVersion ptx) {
  Strings conditions =
      strings_of_json(arena, json_object_get(target, "conditions"));
  const json_t *versions = json_object_get(target, "versions");
  for (size_t i = 0; i < json_array_size(versions); i++) {
    const json_t *row = json_array_get(versions, i);
    if (ptx != 0 && json_integer_value(json_array_get(row, 0)) != ptx)
      continue;
    Map *holding = NEW(arena, Map);
    holding->arena = arena;
    const json_t *positions = json_array_get(row, 1);
    for (size_t j = 0; j < json_array_size(positions); j++) {
      size_t position =
          (size_t)json_integer_value(json_array_get(positions, j));
      if (position < conditions.count)
        map_add(holding, conditions.items[position],
                conditions.items[position]);
    }
    return holding;
  }
  return NULL;
}

const Map *index_true_conditions(Diagnostics *diagnostics, const char *folder,
                                 const char *target, PtxVersion ptx) {
  Arena *arena = diagnostics->arena;
  const char *path = target_path(arena, folder, target);
  json_t *json = is_file(path) ? load(diagnostics, path) : json_object();
  const Map *holding = conditions_at(arena, json, ptx);
  if (json && !holding)
    report_unusable(
        diagnostics, "bad-index", "the index in %s has no target %s%s", folder,
        target,
        ptx ? text_format(arena, " at PTX " PTX_FORMAT, PTX_PARTS(ptx)) : "");
  json_decref(json);
  return holding;
}
