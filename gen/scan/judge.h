// The state of a scan in progress. walk.c goes through the statements of each
// input, and judge.c gives each instruction and directive its status.
#ifndef PTXSPEC_SCAN_JUDGE_H
#define PTXSPEC_SCAN_JUDGE_H

#include "scan/asm_checks.h"

typedef struct Judge {
  Arena *arena;
  Arena scratch; // For tokens, and for the matcher's work on them.
  Findings findings;
  PtxMatcher *matcher;
  Map suggestions; // Strings, by the unknown mnemonic.
  Scan scan;
  // The remaining fields describe the text that is being read.
  const Source *source;
  const AsmStatement *statement; // NULL in a PTX file.
  PtxScope scope;
  ScanSetting setting;
  bool has_reported_setting;
} Judge;

// Returns where a token of the current PTX text stands in the source file.
Span judge_token_span(const Judge *judge, PtxToken token);

// `check` is NULL in a PTX file.
void judge_instruction(Judge *judge, const PtxStatement *statement,
                       AsmCheck *check);
// Judges each word of the directive for which the specs have a requirement.
void judge_directive(Judge *judge, PtxTokens tokens);

#endif
