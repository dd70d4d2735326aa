// Text as Jansson's values, for every command that prints JSON.
#ifndef PTXSPEC_BASE_JSON_H
#define PTXSPEC_BASE_JSON_H

#include "base/vec.h"

#include <jansson.h>

// For a path or a tool's output, which may hold any bytes: each that is not
// UTF-8 becomes `?`. NULL gives null.
json_t *json_of_text(Arena *arena, const char *text);
// An array. The strings must be UTF-8.
json_t *json_of_strings(Strings strings);

#endif
