// The front half of ptxspec as one call: text, syntax tree, model, checks.
#ifndef PTXSPEC_COMPILE_COMPILE_H
#define PTXSPEC_COMPILE_COMPILE_H

#include "base/diagnostics.h"
#include "expand/expand.h"

// `paths` are .ptxspec files and folders of them; with none, the built-in specs
// are compiled. Returns NULL if it reported an error. The model lives in the
// diagnostics' arena.
Model *compile_specs(Diagnostics *diagnostics, Strings paths);
// Like compile_specs, but the model may lack the forms that do not pass the
// filter, and errors in their variants go unseen.
Model *compile_for_lookup(Diagnostics *diagnostics, Strings paths,
                          FormFilter filter);

// Returns a model with no forms, for callers that need only its Isa and its
// effect rules.
const Model *compile_prelude(Diagnostics *diagnostics);

// Compiles one spec in memory, which may include only built-in specs.
const Model *compile_text(Diagnostics *diagnostics, const char *path,
                          const char *text, size_t size);
// Like compile_text, but with a lower limit on the combinations of values.
const Model *compile_small_text(Diagnostics *diagnostics, const char *path,
                                const char *text, size_t size,
                                uint32_t max_product);

#endif
