// A covering sample: a few variants of each form, which between them have every
// value of each variable, every operand and every availability of the form.
#ifndef PTXSPEC_VERIFY_SAMPLING_H
#define PTXSPEC_VERIFY_SAMPLING_H

#include "model/model.h"

typedef struct CoveringSample {
  Map seen;
  Buffer key;
} CoveringSample;

CoveringSample covering_sample_new(Arena *arena);
// Takes the variant if it has something that none taken before had. Each
// `purpose` has a sample of its own.
bool covering_sample_takes(CoveringSample *sample, const char *purpose,
                           const Variant *variant);

#endif
