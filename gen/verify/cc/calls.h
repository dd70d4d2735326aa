// Lists the wrappers that a header must have, and how a probe calls each. This
// implements docs/c-headers.md a second time on purpose, so that the check can
// disagree with the emitter.
#ifndef PTXSPEC_VERIFY_CC_CALLS_H
#define PTXSPEC_VERIFY_CC_CALLS_H

#include "model/model.h"

// A parameter of a wrapper, or the value that it returns.
typedef struct CValue {
  const Operand *operand;
  const char *type; // Of the value, or of each element.
} CValue;

typedef struct Wrapper {
  const Variant *variant;
  const char *name;
  const char *options;  // What the probe passes, or NULL if it takes none.
  const char *mnemonic; // With those options.
  const Availability *availability; // Also with those options.
  VEC(CValue) values;               // The returned one comes last.
  bool returns_value, is_function;
} Wrapper;

typedef VEC(const Wrapper *) Wrappers;

Wrappers wrappers_of(Arena *arena, const Isa *isa, Variants variants);

// Whether C holds the operand in two halves.
static inline bool is_wide(const Operand *operand) {
  return operand->type.scalar && operand->type.scalar->bits > 64;
}

// A kernel has a pointer parameter for each of its wrapper's values, in order.
// It loads the inputs through them, and stores the outputs.
typedef struct KernelPlace {
  uint32_t parameter;
  int64_t offset; // In bytes.
} KernelPlace;

// `element` counts the elements of a vector, or the halves of a wide register.
KernelPlace place_in_kernel(const Wrapper *wrapper, const Operand *operand,
                            uint32_t element);

// Says which values a kernel passes for its wrapper's immediates.
typedef enum ImmediateTrial {
  TRIAL_ORDINARY,
  TRIAL_TOP_BIT,  // A legal value with its top bit set, if there is one.
  TRIAL_CONSTANT, // Constants, for the operands that must keep them.
  TRIAL_ABOVE,    // One more than the highest.
  TRIAL_BETWEEN,  // A value in the first gap, or else one below the lowest.
  TRIAL_COUNT
} ImmediateTrial;

// Returns the ordinary value if the type has no value that suits the trial.
int64_t trial_value(const Type *type, ImmediateTrial trial);
// How many of the wrapper's immediates differ from their ordinary values.
uint32_t count_varied(const Wrapper *wrapper, ImmediateTrial trial);

// Whether the trial gives this register its highest constant.
bool is_given_constant(const Wrapper *wrapper, const Operand *operand,
                       ImmediateTrial trial);

#define KERNEL_PREFIX "probe_"

static inline size_t kernel_number(size_t wrapper_index, ImmediateTrial trial) {
  return (wrapper_index * TRIAL_COUNT) + trial;
}

#endif
