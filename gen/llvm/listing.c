// A record is listed as `def NAME {  // CLASS...`, then a line for each field,
// `  TYPE NAME = VALUE;`, and then `}`.
#include "llvm/listing.h"

#include "base/text.h"

#include <stdlib.h>

#define FIRST_HEADING "- Defs -"
#define RECORD_START "\ndef "

// Advances `*at` past the value.
static json_t *read_scalar(const char **at) {
  const char *start = *at;
  if (*start == '"') {
    size_t size = strcspn(start + 1, "\"\n");
    *at = start + 1 + size + (start[1 + size] == '"');
    return json_stringn_nocheck(start + 1, size);
  }
  size_t size = strcspn(start, ",];\n");
  char *end = NULL;
  long long number = strtoll(start, &end, 10);
  *at = start + size;
  if (size > 0 && end == *at)
    return json_integer(number);
  return *start == '?' ? json_null() : json_pack("{ss%}", "def", start, size);
}

static json_t *read_value(const char *at) {
  if (*at != '[')
    return read_scalar(&at);
  json_t *list = json_array();
  for (at++; !strchr("];\n", *at); at += strspn(at, ", "))
    json_array_append_new(list, read_scalar(&at));
  return list;
}

static void read_field(json_t *record, const char *line, size_t size,
                       Strings fields) {
  const char *equals = memchr(line, '=', size);
  if (!equals || equals - line < 2 || equals[1] != ' ')
    return;
  const char *name = equals - 1;
  while (name > line && name[-1] != ' ')
    name--;
  size_t name_size = (size_t)(equals - 1 - name);
  VEC_EACH(const char *, field, fields) {
    if (strncmp(field, name, name_size) == 0 && !field[name_size])
      json_object_set_new_nocheck(record, field, read_value(equals + 2));
  }
}

static json_t *read_classes(const char *heading) {
  json_t *classes = json_array();
  const char *at = heading + strcspn(heading, "/\n");
  for (at += strspn(at, "/ "); *at && *at != '\n'; at += strspn(at, " ")) {
    size_t size = strcspn(at, " \n");
    json_array_append_new(classes, json_stringn_nocheck(at, size));
    at += size;
  }
  return classes;
}

// `heading` starts with the record's name. Returns the end of the record.
static const char *read_record(json_t *dump, const char *heading,
                               Strings fields) {
  json_t *record = json_object();
  const char *first = heading + strcspn(heading, "\n");
  const char *end = first;
  while (end[0] == '\n' && end[1] == ' ') {
    size_t size = strcspn(end + 1, "\n");
    read_field(record, end + 1, size, fields);
    end += 1 + size;
  }
  if (json_object_size(record) > 0 || end == first) {
    json_t *name = json_stringn_nocheck(heading, strcspn(heading, " \n"));
    json_object_set_new(record, "!name", name);
    json_object_set_new(record, "!anonymous",
                        json_boolean(text_starts_with(heading, "anonymous_")));
    json_object_set_new(record, "!superclasses", read_classes(heading));
    json_object_set_nocheck(dump, json_string_value(name), record);
  }
  json_decref(record);
  return end;
}

json_t *listing_read(const char *text, Strings fields) {
  const char *at = strstr(text, FIRST_HEADING);
  if (!at)
    return NULL;
  json_t *dump = json_object();
  while ((at = strstr(at, RECORD_START)))
    at = read_record(dump, at + strlen(RECORD_START), fields);
  return dump;
}
