// What the checks found that `verify --fix` can write into a spec.
#ifndef PTXSPEC_VERIFY_REMEDIES_H
#define PTXSPEC_VERIFY_REMEDIES_H

#include "model/model.h"

typedef struct FormRemedy {
  const Form *form;
  // The statements as `verify` advises them. --fix may not write them all.
  Strings statements;
  bool is_partial; // They suit only the variants that were checked.
} FormRemedy;

// Bindings of one `intrinsic` statement that llc selects on the same targets
// and versions, which are not those that the spec says.
typedef struct SelectionRemedy {
  Bindings bindings;
  const Availability *found;
  const char *llc_version;
} SelectionRemedy;

typedef struct Remedies {
  VEC(FormRemedy) forms;
  VEC(SelectionRemedy) selections;
} Remedies;

#endif
