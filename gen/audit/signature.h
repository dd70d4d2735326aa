// A signature as the docs write it, with their shorthand: `...` for parameters
// that are left out, `<n x i32>` for any length, `<type>` for any type.
#ifndef PTXSPEC_AUDIT_SIGNATURE_H
#define PTXSPEC_AUDIT_SIGNATURE_H

#include "llvm/records.h"

// Types are spelled as in a Record, without attributes or names.
typedef struct DocsSignature {
  Strings results, parameters;
} DocsSignature;

// `result` is the text between `declare` and `@`, and `parameters` that between
// the parentheses.
DocsSignature read_signature(Arena *arena, const char *result,
                             const char *parameters);
// How the signature differs from the record's, or NULL if it does not.
const char *signature_mismatch(Arena *arena, DocsSignature signature,
                               const Record *record);

#endif
