// The `operands` and `effect_set` fields of `list --json`.
#ifndef PTXSPEC_QUERY_LIST_OPERANDS_H
#define PTXSPEC_QUERY_LIST_OPERANDS_H

#include "base/json.h"
#include "model/model.h"

json_t *list_operands_json(Arena *arena, const Variant *variant);
json_t *list_effects_json(const Variant *variant);

#endif
