// `verify --fix`: writes the advice of the checks into the specs' files.
#ifndef PTXSPEC_FIX_FIX_H
#define PTXSPEC_FIX_FIX_H

#include "verify/verify.h"

// Returns the verification of the specs as it leaves them, or NULL if it
// reported that there is none.
const Verification *fix_and_verify(Diagnostics *diagnostics,
                                   const VerifyOptions *options);

#endif
