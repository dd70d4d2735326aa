// Every limit on input. docs/limits.md states them for users.
#ifndef PTXSPEC_BASE_INPUT_LIMITS_H
#define PTXSPEC_BASE_INPUT_LIMITS_H

enum {
  MAX_FILE_BYTES = 16 * 1024 * 1024,
  MAX_INCLUDE_DEPTH = 32,
  MAX_NESTING = 200,
  MAX_VARIABLES = 64,            // Per form. It also limits any list of names.
  MAX_STATEMENTS = 1000,         // In a form or a block.
  MAX_PRODUCT = 8 * 1000 * 1000, // Combinations tried.
  MAX_FILTER_WORK = 100 * 1000 * 1000, // Names and literals evaluated.
  MAX_VARIANTS = 1000 * 1000,
  MAX_LISTED_VALUES = 2 * 1000 * 1000, // Over all `for` statements together.
  MAX_OPTION_VALUES = 64,              // In a form.
  MAX_VECTOR_LENGTH = 1024,
  MAX_NAME_BYTES = 1024,
  MAX_TARGETS = 256,
  MAX_DIAGNOSTICS = 200,
  MAX_SCANNED_BYTES = 512 * 1024 * 1024, // In a file that `scan` reads.
  MAX_SCAN_DIAGNOSTICS = 100 * 1000,
  // How many unknown mnemonics get a "did you mean" search.
  MAX_SUGGESTIONS = 100,
};

#endif
