// Folds definitions into as few `foreach` loops as generate exactly those
// definitions.
#ifndef PTXSPEC_EMIT_TD_FOLD_H
#define PTXSPEC_EMIT_TD_FOLD_H

#include "emit/td/definition.h"

// The definitions come from one form. Adds to `statements`.
void fold_definitions(Arena *arena, Definitions definitions,
                      TdStatements *statements);

#endif
