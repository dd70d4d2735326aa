#include "base/json.h"

#include "base/text.h"
#include "base/utf8.h"

json_t *json_of_text(Arena *arena, const char *text) {
  if (!text)
    return json_null();
  size_t size = strlen(text);
  char *valid = text_copy(arena, text, size);
  for (size_t at = 0; at < size;) {
    uint32_t ignored = 0;
    size_t length = utf8_decode(valid + at, size - at, &ignored);
    if (length == 0)
      valid[at++] = '?';
    at += length;
  }
  return json_string(valid);
}

json_t *json_of_strings(Strings strings) {
  json_t *array = json_array();
  VEC_EACH(const char *, text, strings) {
    json_array_append_new(array, json_string(text));
  }
  return array;
}
