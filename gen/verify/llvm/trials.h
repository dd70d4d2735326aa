// A trial is a small function around an intrinsic or some plain IR. `opt -O2`
// can break it only by ignoring one of the variant's effects.
#ifndef PTXSPEC_VERIFY_LLVM_TRIALS_H
#define PTXSPEC_VERIFY_LLVM_TRIALS_H

#include "base/buffer.h"
#include "model/model.h"

typedef enum TrialKind {
  TRIAL_KEPT,   // It is still there.
  TRIAL_TWICE,  // Two equal calls stay two.
  TRIAL_ENDS,   // It is still there before `unreachable`.
  TRIAL_READS,  // A store before the call is not dropped for one after it.
  TRIAL_WRITES, // A load after the call does not reuse a store before it.
  // The same two, for state that no pointer reaches.
  TRIAL_READS_HIDDEN,
  TRIAL_WRITES_HIDDEN,
  // What opt infers about the function agrees with the effects.
  TRIAL_CONVERGENT,
  TRIAL_SYNCHRONISES,
  TRIAL_PLAIN_READS,
  TRIAL_PLAIN_WRITES,
} TrialKind;

typedef struct EffectTrial {
  TrialKind kind;
  const Variant *variant;
  const Binding *binding; // NULL for plain IR.
  // The operand that points to the memory; NULL for any memory.
  const Operand *memory;
} EffectTrial;

typedef VEC(EffectTrial) EffectTrials;

// Adds those that the effects ask for. A NULL `binding` is the plain IR.
void add_trials(Arena *arena, EffectTrials *trials, const Variant *variant,
                const Binding *binding);

// Declarations of everything that the trial functions refer to, except their
// intrinsics.
extern const char trial_declarations[];
// Writes the function `name`. `call` is that of the trial's binding, or NULL.
void write_trial(Buffer *out, const char *name, const EffectTrial *trial,
                 const char *call);
// What opt did that the effects forbid, or NULL. `function` is the text that it
// printed for the trial, with the comment above it.
const char *trial_harm(Arena *arena, const EffectTrial *trial,
                       const char *function);

#endif
