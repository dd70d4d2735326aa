// Reads intrinsics out of llvm-tblgen's JSON.
#include "llvm/records.h"

#include "base/buffer.h"
#include "base/text.h"
#include "llvm/listing.h"

#include <stdlib.h>

typedef struct RecordReader {
  Arena *arena;
  json_t *dump;
  Strings default_properties; // Those that DefaultAttrsIntrinsic adds.
} RecordReader;

static const char *copy_string(Arena *arena, const json_t *record,
                               const char *field) {
  return text_format(arena, "%s", tblgen_string(record, field));
}

static long long integer_field(const json_t *record, const char *field) {
  return json_integer_value(json_object_get(record, field));
}

static const char *value_type_text(const RecordReader *reader,
                                   const json_t *type) {
  static const char *const ir_names[][2] = {
      {"f16", "half"},           {"bf16", "bfloat"},    {"f32", "float"},
      {"f64", "double"},         {"pAny", "anyptr"},    {"iAny", "anyint"},
      {"fAny", "anyfloat"},      {"vAny", "anyvector"}, {"Any", "any"},
      {"MetadataVT", "metadata"}};
  const char *name = tblgen_string(type, "!name");
  for (size_t i = 0; i < COUNT_OF(ir_names); i++)
    if (text_equal(name, ir_names[i][0]))
      return ir_names[i][1];
  return copy_string(reader->arena, type, "!name");
}

static const char *last_class(const json_t *record) {
  json_t *classes = json_object_get(record, "!superclasses");
  const char *name =
      json_string_value(json_array_get(classes, json_array_size(classes) - 1));
  return name ? name : "";
}

static const char *type_text(const RecordReader *reader, const json_t *type) {
  Arena *arena = reader->arena;
  if (tblgen_is_a(type, "LLVMMatchType"))
    return text_format(arena, "%s(%lld)",
                       text_equal(last_class(type), "LLVMMatchType")
                           ? "match"
                           : last_class(type),
                       integer_field(type, "Number"));
  if (tblgen_is_a(type, "LLVMQualPointerType")) {
    // Only the encoded signature keeps the address space.
    long long space =
        json_integer_value(json_array_get(json_object_get(type, "Sig"), 1));
    return space ? text_format(arena, "ptr addrspace(%lld)", space) : "ptr";
  }
  json_t *value = tblgen_resolve(reader->dump, json_object_get(type, "VT"));
  json_t *element =
      tblgen_resolve(reader->dump, json_object_get(value, "ElementType"));
  if (!element)
    return value_type_text(reader, value);
  return text_format(arena, "<%lld x %s>", integer_field(value, "nElem"),
                     value_type_text(reader, element));
}

// Formats a list such as `[ArgName<"x">, ImmArgPrinter<"f">]`, or a list of
// plain records.
static const char *list_text(const RecordReader *reader, const json_t *list) {
  Arena *arena = reader->arena;
  Strings items = {0};
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *item = tblgen_resolve(reader->dump, json_array_get(list, i));
    const char *field = json_object_get(item, "Name") ? "Name" : "FuncName";
    VEC_PUSH(arena, &items,
             json_object_get(item, field)
                 ? text_format(arena, "%s<\"%s\">", last_class(item),
                               tblgen_string(item, field))
                 : copy_string(arena, item, "!name"));
  }
  return text_format(arena, "[%s]", text_join(arena, items, ", "));
}

static const char *property_text(const RecordReader *reader,
                                 const json_t *property) {
  static const char *const fields[] = {"Lower", "Upper",  "Align",
                                       "Bytes", "MemLoc", "Properties"};
  Arena *arena = reader->arena;
  if (text_equal(last_class(property), "IntrinsicProperty"))
    return copy_string(arena, property, "!name");
  Strings arguments = {0};
  if (json_object_get(property, "ArgNo")) {
    long long place = integer_field(property, "ArgNo");
    VEC_PUSH(arena, &arguments,
             place ? text_format(arena, "ArgIndex<%lld>", place - 1)
                   : "RetIndex");
  }
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    json_t *value = json_object_get(property, fields[i]);
    if (value)
      VEC_PUSH(arena, &arguments,
               json_is_array(value)
                   ? list_text(reader, value)
                   : text_format(arena, "%lld", json_integer_value(value)));
  }
  return text_format(arena, "%s<%s>", last_class(property),
                     text_join(arena, arguments, ", "));
}

static Strings read_list(const RecordReader *reader, const json_t *intrinsic,
                         const char *field,
                         const char *(*text_of)(const RecordReader *,
                                                const json_t *)) {
  json_t *list = json_object_get(intrinsic, field);
  Strings items = {0};
  for (size_t i = 0; i < json_array_size(list); i++)
    VEC_PUSH(
        reader->arena, &items,
        text_of(reader, tblgen_resolve(reader->dump, json_array_get(list, i))));
  return items;
}

static bool has_overloaded_type(Strings types) {
  VEC_EACH(const char *, type, types) {
    if (is_overloaded_type(type))
      return true;
  }
  return false;
}

static void read_place(Arena *arena, const json_t *intrinsic, Record *record) {
  const char *place =
      json_string_value(json_array_get(json_object_get(intrinsic, "!locs"), 0));
  const char *colon = place ? strrchr(place, ':') : NULL;
  if (!colon)
    return;
  record->file = text_copy(arena, place, (size_t)(colon - place));
  record->line = (uint32_t)strtoul(colon + 1, NULL, 10);
}

static const Record *read_record(const RecordReader *reader,
                                 const json_t *intrinsic) {
  Arena *arena = reader->arena;
  Record *record = NEW(arena, Record);
  record->record = copy_string(arena, intrinsic, "!name");
  record->name = copy_string(arena, intrinsic, "LLVMName");
  if (!*record->name && text_starts_with(record->record, "int_"))
    record->name = text_replace(
        arena, text_format(arena, "llvm%s", record->record + strlen("int")),
        "_", ".");
  record->results = read_list(reader, intrinsic, "RetTypes", type_text);
  record->parameters = read_list(reader, intrinsic, "ParamTypes", type_text);
  record->is_overloaded = has_overloaded_type(record->results) ||
                          has_overloaded_type(record->parameters);
  Strings written =
      read_list(reader, intrinsic, "IntrProperties", property_text);
  VEC_EACH(const char *, property, written) {
    strings_add(arena, &record->properties, property);
  }
  if (!integer_field(intrinsic, "DisableDefaultAttributes"))
    VEC_EACH(const char *, property, reader->default_properties) {
      strings_add(arena, &record->properties, property);
    }
  strings_sort(record->properties);
  if (*tblgen_string(intrinsic, "ClangBuiltinName"))
    record->builtin = copy_string(arena, intrinsic, "ClangBuiltinName");
  read_place(arena, intrinsic, record);
  return record;
}

static Strings read_default_properties(Arena *arena, json_t *dump) {
  Strings defaults = {0};
  const char *name = NULL;
  json_t *property = NULL;
  json_object_foreach(dump, name, property) {
    if (integer_field(property, "IsDefault"))
      VEC_PUSH(arena, &defaults, copy_string(arena, property, "!name"));
  }
  return defaults;
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const Record *const *)a)->name,
                (*(const Record *const *)b)->name);
}

static void add_record(const RecordReader *reader, Records *records,
                       const json_t *value) {
  const Record *record = read_record(reader, value);
  if (!text_starts_with(record->name, INTRINSIC_PREFIX)) {
    map_add(&records->generic_by_name, record->name, record);
  } else if (!map_add(&records->by_name, record->name, record)) {
    VEC_PUSH(reader->arena, &records->list, record);
    map_add(&records->by_other_name, record->record, record);
    if (record->builtin)
      map_add(&records->by_other_name, record->builtin, record);
  }
}

const Records *records_of_dump(Arena *arena, json_t *dump) {
  RecordReader reader = {arena, dump, read_default_properties(arena, dump)};
  Records *records = NEW(arena, Records);
  records->by_name.arena = arena;
  records->generic_by_name.arena = arena;
  records->by_other_name.arena = arena;
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(dump, key, value) {
    if (json_is_false(json_object_get(value, "!anonymous")) &&
        tblgen_is_a(value, "Intrinsic"))
      add_record(&reader, records, value);
  }
  if (records->list.count > 0)
    qsort((void *)records->list.items, records->list.count,
          sizeof(const Record *), compare_names);
  return records;
}

static const Records *take_dump(const Tblgen *tblgen, json_t *dump) {
  const Records *records =
      dump ? records_of_dump(tblgen->diagnostics->arena, dump) : NULL;
  json_decref(dump);
  return records;
}

const Records *records_load(const Tblgen *tblgen, const char **complaint) {
  return tblgen_prepare(tblgen)
             ? take_dump(tblgen, tblgen_dump(tblgen, NULL, complaint))
             : NULL;
}

Job *records_job(const Tblgen *tblgen) {
  return tblgen_prepare(tblgen)
             ? tblgen_job(tblgen, "-print-records", NULL, "-")
             : NULL;
}

const Records *records_of_job(const Tblgen *tblgen, const Job *job,
                              const char **complaint) {
  // Every field that this file reads.
  const char *fields[] = {"LLVMName",
                          "RetTypes",
                          "ParamTypes",
                          "IntrProperties",
                          "DisableDefaultAttributes",
                          "ClangBuiltinName",
                          "VT",
                          "Number",
                          "Sig",
                          "ElementType",
                          "nElem",
                          "IsDefault",
                          "ArgNo",
                          "Lower",
                          "Upper",
                          "Align",
                          "Bytes",
                          "MemLoc",
                          "Properties",
                          "Name",
                          "FuncName"};
  if (!tblgen_succeeded(tblgen, job, complaint))
    return NULL;
  json_t *dump = listing_read(
      job->out, (Strings){fields, COUNT_OF(fields), COUNT_OF(fields)});
  if (!dump)
    report_job_failure(tblgen->diagnostics, job, "listing its records");
  return take_dump(tblgen, dump);
}

const Record *records_find(const Records *records, const char *name) {
  return map_get(&records->by_name, name);
}

// Like LLVM, this takes the longest name that is a prefix, and no shorter one.
const Record *records_resolve(Arena *arena, const Records *records,
                              const char *name) {
  char *prefix = text_copy(arena, name, strlen(name));
  for (;;) {
    const Record *record = records_find(records, prefix);
    if (!record)
      record = map_get(&records->generic_by_name, prefix);
    if (record)
      return record->is_overloaded || text_equal(prefix, name) ? record : NULL;
    char *dot = strrchr(prefix, '.');
    if (!dot)
      return NULL;
    *dot = '\0';
  }
}

const Record *records_name_owner(const Records *records,
                                 const Intrinsic *intrinsic,
                                 const char **name) {
  *name = intrinsic->record;
  if (intrinsic->builtin && !map_get(&records->by_other_name, *name))
    *name = intrinsic->builtin;
  return map_get(&records->by_other_name, *name);
}

bool is_type_suffix(Arena *arena, const char *suffix) {
  Strings words = text_split(arena, suffix, '.');
  VEC_EACH(const char *, word, words) {
    if (*word &&
        (!strchr("pifbv", *word) || word[strspn(word, "pifbv0123456789")] ||
         !strpbrk(word, "0123456789")))
      return false;
  }
  return true;
}

bool is_overloaded_type(const char *text) {
  return text_starts_with(text, "any");
}

int matched_overload(const char *text) {
  return text_starts_with(text, "match(")
             ? (int)strtol(text + strlen("match("), NULL, 10)
             : -1;
}

bool record_has(const Record *record, const char *property) {
  return strings_contain(record->properties, property);
}

const char *record_type_at(const Record *record, uint32_t at) {
  uint32_t results = record->results.count;
  return at < results ? record->results.items[at]
                      : record->parameters.items[at - results];
}

Strings default_attributes(void) {
  static const char *names[] = {PROPERTY_NO_CALLBACK, PROPERTY_NO_SYNC,
                                PROPERTY_NO_FREE, PROPERTY_WILL_RETURN};
  return (Strings){names, COUNT_OF(names), COUNT_OF(names)};
}
