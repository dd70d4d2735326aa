// A test that LLVM's verifier refuses an immediate beyond its Range.
#ifndef PTXSPEC_EMIT_TESTS_RANGES_H
#define PTXSPEC_EMIT_TESTS_RANGES_H

#include "base/buffer.h"
#include "model/model.h"

// Writes nothing unless some immediate has a Range that a value of its type can
// exceed.
void write_range_test(Buffer *out, Intrinsics intrinsics);

#endif
