// The `asm` field of `list --json`: a variant as LLVM inline asm.
#ifndef PTXSPEC_QUERY_LIST_ASM_H
#define PTXSPEC_QUERY_LIST_ASM_H

#include "base/json.h"
#include "model/model.h"

// Null if the variant has no wrapper.
json_t *list_asm_json(Arena *arena, const Variant *variant);

#endif
