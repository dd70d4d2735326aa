// A test function that is being written. Its IR and its CHECK lines grow
// together, a value at a time.
#ifndef PTXSPEC_EMIT_TESTS_DRAFT_H
#define PTXSPEC_EMIT_TESTS_DRAFT_H

#include "model/model.h"

// Matches a scratch register, whose name is up to the selection pattern.
#define ANY_NAME "[%_[:alnum:]]+"

typedef struct FunctionDraft {
  Arena *arena;
  const Variant *variant;
  // Only the generated patterns can select the instruction, so the checks need
  // not allow for the variations of hand-written ones.
  bool is_exact;
  bool is_for_tree; // See Emission.
  Strings parameters;
  Map variables; // The FileCheck variables in use.
  // For each operand, what must stand in its place: a pattern for each element,
  // or NULL where nothing is known.
  const char ***patterns;
  Buffer loads, setup; // The checks and the IR before the instruction.
  // The checks after the instruction: first for moves out of scratch registers,
  // then for stores.
  Buffer unstaging, stores;
  Buffer uses; // The IR after it.
} FunctionDraft;

// An IR value that is a whole operand, or one element of it.
typedef struct TestValue {
  const char *name; // Without the `%`.
  Type type;
  const Operand *operand;
  uint32_t element; // The index of the first element that it holds.
} TestValue;

static inline const char **patterns_of(const FunctionDraft *draft,
                                       const Operand *operand) {
  return draft->patterns[operand - draft->variant->operands.items];
}

// Makes the value from new parameters, and checks how they are loaded.
void follow_input(FunctionDraft *draft, TestValue value);
// Stores the value, and checks that it comes from the instruction. Call it
// after follow_input for an operand that is both.
void follow_result(FunctionDraft *draft, TestValue value);
// Handles an input that the instruction overwrites although the call does not
// return it. The selected code must then work on a copy.
void follow_copy(FunctionDraft *draft, const Operand *operand);

// Returns a pattern for an integer, which some selection patterns print as
// signed and others as unsigned. It has no braces around it, and may contain a
// `|`.
const char *integer_pattern(Arena *arena, const ScalarType *type,
                            int64_t value);
// A pattern as FileCheck takes it: in braces, if it has a `|`.
const char *as_check_text(Arena *arena, const char *pattern);
void write_instruction_check(Buffer *out, const FunctionDraft *draft);

#endif
