// Describes a wrapper's parameters to the macros of data/device_calls.h.
#ifndef PTXSPEC_EMIT_C_MACRO_PARAMETERS_H
#define PTXSPEC_EMIT_C_MACRO_PARAMETERS_H

#include "emit/c/signature.h"

// The parameter's type, under a name that lets its array be of another type.
const char *type_in_body(Arena *arena, const CParameter *parameter);

// For PTXSPEC_ADAPT. It is empty if no parameter takes more than its type.
Strings parameter_kinds(Arena *arena, const Signature *signature);

// For PTXSPEC_MACRO: each parameter, and what picks the immediates out of the
// arguments.
Strings macro_parameters(Arena *arena, const Signature *signature);
Strings immediate_arguments(Arena *arena, const Signature *signature);

#endif
