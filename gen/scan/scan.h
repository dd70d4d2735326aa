// `ptxspec scan`: judges each PTX instruction in some files, and says where
// they are all legal. The files are read first, so that only the forms of their
// opcodes need to be expanded.
#ifndef PTXSPEC_SCAN_SCAN_H
#define PTXSPEC_SCAN_SCAN_H

#include "base/diagnostics.h"
#include "ptx/asm.h"
#include "ptx/match.h"
#include "llvm/release.h"

// Tokens are thrown away after this many statements.
enum { STATEMENTS_PER_SCRATCH = 16 };

typedef struct ScanInput {
  const Source *source;
  bool is_ptx;
  FoundAsm found; // Unless it is PTX.
} ScanInput;

typedef struct ScanInputs {
  VEC(ScanInput) list; // Without the files that cannot hold any asm.
  uint32_t file_count; // With them.
  bool has_lost_text;  // Some file could not be read.
} ScanInputs;

// inputs.c: reads files, and those below folders. It reports each that it
// cannot read, and goes on.
ScanInputs scan_read(Diagnostics *diagnostics, Strings paths);
// The part of the specs that the inputs need, or NULL after an error.
PtxMatcher *scan_compile(Diagnostics *diagnostics, Strings specs,
                         ScanInputs inputs);

typedef enum ScanStatus {
  SCAN_LEGAL,
  SCAN_UNAVAILABLE,
  SCAN_ILLEGAL,
  SCAN_INCOMPLETE,
  SCAN_STATUS_COUNT
} ScanStatus;

typedef struct ScannedInstruction {
  Span span; // Its mnemonic.
  const char *text;
  ScanStatus status;
  bool is_inline_asm;
  const char *reason; // Why it is not legal, or NULL.
  // Both are NULL if it is illegal or has a hole. If it is incomplete, the
  // variant is only one of those that it may be.
  const Variant *variant;
  const Availability *availability;
} ScannedInstruction;

typedef VEC(ScannedInstruction) ScannedInstructions;

// A target and a PTX version, either of which may be left open.
typedef struct ScanSetting {
  const Target *target;
  PtxVersion ptx;
} ScanSetting;

typedef struct Scan {
  const Isa *isa;
  uint32_t file_count;
  bool has_lost_text;     // A file could not be read, or is cut short.
  uint32_t foreign_count; // Asm statements that are not PTX.
  ScannedInstructions instructions;
  // The words of directives that require something. They have no variants.
  ScannedInstructions directives;
  uint32_t counts[SCAN_STATUS_COUNT];
} Scan;

// judge.c: what `setting` leaves open, a PTX file's own directives fill in.
Scan scan_judge(Diagnostics *diagnostics, PtxMatcher *matcher,
                ScanInputs inputs, ScanSetting setting);

// summary.c
const char *scan_status_name(ScanStatus status);
// Where all the instructions that have an availability are legal, and all the
// directives.
const Availability *scan_availability(const Scan *scan);
// Starts a line with the place of the instruction, and the text.
void scan_write_place(Buffer *out, const ScannedInstruction *instruction,
                      const char *text);
void scan_write_summary(Buffer *out, const Scan *scan);

// What an LLVM release has in place of an instruction's inline asm.
typedef enum SupportKind {
  SUPPORT_INTRINSIC,
  SUPPORT_IR,
  SUPPORT_PROPOSED,
  SUPPORT_NONE,
} SupportKind;

typedef struct LlvmSupport {
  SupportKind kind;
  // Their names. With SUPPORT_NONE, they are those of other releases.
  Strings intrinsics;
  const char *ir; // Of SUPPORT_IR.
} LlvmSupport;

// llvm_report.c
LlvmSupport scan_llvm_support(Arena *arena, const Variant *variant,
                              const LlvmRelease *llvm);
// `specs` is what --specs named, or NULL.
void scan_write_llvm_report(Buffer *out, const Scan *scan,
                            const LlvmRelease *llvm, const char *specs);

// json.c
void scan_write_json(FILE *stream, const Scan *scan, const LlvmRelease *llvm);

#endif
