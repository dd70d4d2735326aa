// Patterns for the suffixes that an operand may have without making variants.
// A pattern is a suffix in which `[0-7]` stands for any one of those digits.
#ifndef PTXSPEC_MODEL_SUFFIXES_H
#define PTXSPEC_MODEL_SUFFIXES_H

#include "model/operand.h"

bool is_suffix_pattern(const char *text);

typedef enum RangeEnd { RANGE_LOWEST, RANGE_HIGHEST } RangeEnd;

// The suffix in which each of the pattern's ranges is at that end.
const char *suffix_at_end(Arena *arena, const char *pattern, RangeEnd end);

// Whether one of the operand's patterns fits the suffix, which has its dot.
bool operand_takes_suffix(const Operand *operand, const char *suffix);

#endif
