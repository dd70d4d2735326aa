// Parses just enough of C++, as clang-format lays it out, to add lines to a
// function.
#ifndef PTXSPEC_PATCH_CPP_TEXT_H
#define PTXSPEC_PATCH_CPP_TEXT_H

#include "base/vec.h"

#include <stdbool.h>

// Offsets are the starts of lines.
typedef struct CppFunction {
  size_t begin;       // The comment above it, or else its first line.
  size_t body;        // The line after the opening brace.
  size_t end;         // The line of the closing brace.
  Strings parameters; // Each as it is declared.
} CppFunction;

// Finds the definition of a function that stands outside any class.
bool find_function(Arena *arena, const char *text, const char *name,
                   CppFunction *function);
// The last word of a declaration.
const char *declared_name(Arena *arena, const char *declaration);
// The first `wanted` in the function's body, or NULL.
const char *find_in_body(const char *text, const CppFunction *function,
                         const char *wanted);
// The first line of the statement or definition that has `offset`, or of the
// comment just above that.
size_t statement_begin(const char *text, size_t offset);

#endif
