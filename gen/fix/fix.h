// `verify --fix`: writes the advice of the checks into the specs' files.
#ifndef PTXSPEC_FIX_FIX_H
#define PTXSPEC_FIX_FIX_H

#include "verify/verify.h"

// Returns the verification of the specs after the fixes, or NULL if it reported
// that they could not be verified.
const Verification *fix_and_verify(Diagnostics *diagnostics,
                                   const VerifyOptions *options);

#endif
