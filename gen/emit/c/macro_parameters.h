// Describes a wrapper's parameters to the macros of data/device_calls.h.
#ifndef PTXSPEC_EMIT_C_MACRO_PARAMETERS_H
#define PTXSPEC_EMIT_C_MACRO_PARAMETERS_H

#include "emit/c/signature.h"

// Returns the parameter's type as the wrapper's body spells it. For some arrays
// that is an alias, which lets the caller's array have another element type.
const char *type_in_body(Arena *arena, const CParameter *parameter);

// Returns the parameter kinds for PTXSPEC_ADAPT. The list is empty if every
// parameter accepts only its own type.
Strings parameter_kinds(Arena *arena, const Signature *signature);

// These return two lists for PTXSPEC_MACRO: the parameters, and the expressions
// that pick the immediates out of the arguments.
Strings macro_parameters(Arena *arena, const Signature *signature);
Strings immediate_arguments(Arena *arena, const Signature *signature);

#endif
