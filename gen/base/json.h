// Converts text to Jansson values, for every command that prints JSON.
#ifndef PTXSPEC_BASE_JSON_H
#define PTXSPEC_BASE_JSON_H

#include "base/vec.h"

#include <jansson.h>

// Use this for a path or a tool's output, which may hold any bytes. Each byte
// that is not valid UTF-8 becomes `?`. NULL becomes JSON null.
json_t *json_of_text(Arena *arena, const char *text);
// Returns a JSON array. The strings must be UTF-8.
json_t *json_of_strings(Strings strings);

#endif
