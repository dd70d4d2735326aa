// Calls each intrinsic in every way that may give another instruction: with
// each overloaded type, and with each value of its constant parameters.
#ifndef PTXSPEC_SURVEY_CALLS_H
#define PTXSPEC_SURVEY_CALLS_H

#include "survey/survey.h"

// An ImmArg with up to this many values is tried at each. One with more is
// tried at both ends.
enum { FEW_VALUES = 8 };

// A result or a parameter, as one call has it.
typedef struct CallValue {
  const char *ir_type;
  bool is_constant; // It is an ImmArg, and the call passes `number`.
  int64_t number;
} CallValue;

typedef VEC(CallValue) CallValues;

typedef struct Call {
  const Record *record;
  CallValues results, parameters;
  // Its pointer arguments are global strings, since llc accepted no other
  // pointer.
  bool passes_symbols;
  const char *module; // Its name, for llc.

  // Where llc compiled it, or else where llc first rejected it.
  Clause pair;
  const char *ptx; // What llc printed there, or NULL.
  // llc's message when it first rejected the call, or NULL.
  const char *complaint;
} Call;

typedef VEC(Call *) Calls;

// One intrinsic, and the results of its calls.
typedef struct Callee {
  const Record *record;
  Calls calls;
  const char *obstacle; // Why it could not be called at all, or NULL.
} Callee;

typedef VEC(Callee) Callees;

// Gives a callee for each of the survey's records. Returns false if it reported
// that llc is unusable.
bool call_intrinsics(LlvmSurvey *survey, Callees *callees);
// The calls that llc compiled.
Calls compiled_calls(Arena *arena, const Callee *callee);

#endif
