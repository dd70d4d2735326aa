// The working data of a draft, and the steps that fill it in. A Spelling
// becomes one variant, a DraftSubject becomes one intrinsic, and a Usage
// becomes one binding between the two.
//
// A call's values are numbered from 0, the results first and then the
// parameters.
#ifndef PTXSPEC_DRAFT_STEPS_H
#define PTXSPEC_DRAFT_STEPS_H

#include "survey/calls.h"
#include "survey/printed.h"

// In a layout, each of these marks is a placeholder for the next literal.
// SPECIAL_MARK is for a special register, and LITERAL_MARK for a number or a
// word.
#define SPECIAL_MARK '\1'
#define LITERAL_MARK '\2'

// Marks what a person must still judge.
#define TO_JUDGE "TODO: "

typedef struct Usage Usage;
typedef VEC(Usage *) Usages;

typedef struct Spelling {
  // It has a mnemonic, operands and effects, and an availability once ptxas has
  // been asked.
  Variant variant;
  const char
      // The operands as a `syntax` writes them, with marks in place of
      // literals.
      *layout;
  Strings literals;
  Usages usages;
  Strings overruled;  // The addresses that need a `despite`.
  uint32_t namesakes; // How many earlier spellings have the same C name.
} Spelling;

typedef VEC(Spelling *) Spellings;

typedef struct DraftSubject {
  const Record *record;
  const char **names; // Of its values; NULL until one is chosen.
  Usages usages;
  const char *obstacle; // Why it cannot be drafted, once it has no usage.
  // The installed LLVM release if the name extends an overloaded intrinsic's
  // name, which only a shipped intrinsic may do. Otherwise 0.
  int since;
  bool needs_reason; // Its properties are weaker than its effects require.
  bool is_checked;   // Its current usages are known to give LLVM's record.
} DraftSubject;

typedef enum ValueRole {
  ROLE_IGNORED,
  ROLE_CONSTANT, // It chooses the spelling.
  ROLE_OPERAND,
  ROLE_FIRST_ELEMENT, // Of a vector whose elements are values of their own.
  ROLE_LATER_ELEMENT,
} ValueRole;

typedef struct ValueUse {
  ValueRole role;
  uint32_t operand; // Its index in the spelling, if the role gives it one.
} ValueUse;

struct Usage {
  DraftSubject *subject;
  Spelling *spelling;
  const Call *call;
  const PtxInstruction *instruction; // As llc printed it.
  const ValueUse *uses;              // One for each value.
};

typedef struct Draft {
  LlvmSurvey *survey;
  Arena *arena;
  const Isa *isa;
  VEC(DraftSubject *) subjects;
  Spellings spellings; // Some may have lost all their usages.
  Map spellings_by_key;
} Draft;

static inline uint32_t value_count(const Call *call) {
  return call->results.count + call->parameters.count;
}

static inline CallValue value_at(const Call *call, uint32_t at) {
  return at < call->results.count
             ? call->results.items[at]
             : call->parameters.items[at - call->results.count];
}

// subjects.c
void add_subject(Draft *draft, const Callee *callee);
// The reason becomes the subject's obstacle, unless it has one.
void drop_usage(Usage *usage, const char *reason);
void drop_subject(DraftSubject *subject, const char *reason);
// Returns the spellings that have a usage, and sets their `namesakes`.
Spellings spellings_in_use(const Draft *draft);

// Adds the effects that the record and the mnemonic suggest to the spelling.
// See effects.c.
void guess_effects(const Draft *draft, const Usage *usage);

// Compiles a spec for each subject alone, and drops the subject unless that
// spec gives LLVM's record and matches what llc printed. See proof.c.
void check_subjects(Draft *draft);

// Asks ptxas which values each immediate may have, and on which targets and
// versions it accepts each spelling. Drops the usages of a spelling that ptxas
// rejects. Returns false if it reported a failure. See measure.c.
bool measure_with_ptxas(Draft *draft);

#endif
