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
  FoundAsm found; // Empty for a PTX file.
} ScanInput;

typedef struct ScanInputs {
  VEC(ScanInput) list; // Leaves out the files that cannot hold any asm.
  uint32_t file_count; // Counts every file that was read.
  bool has_lost_text;  // Some file could not be read.
} ScanInputs;

// Reads the files, and searches the folders. It reports each file that it
// cannot read, and goes on.
ScanInputs scan_read(Diagnostics *diagnostics, Strings paths);
// Compiles the part of the specs that the inputs need. Returns NULL after an
// error.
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
  // The words of directives, such as `.explicitcluster`, that need a certain
  // target or version. They have no variants.
  ScannedInstructions directives;
  uint32_t counts[SCAN_STATUS_COUNT];
} Scan;

// A PTX file's own directives fill in whatever `setting` leaves open.
Scan scan_judge(Diagnostics *diagnostics, PtxMatcher *matcher,
                ScanInputs inputs, ScanSetting setting);

const char *scan_status_name(ScanStatus status);
// Returns where all the directives and instructions are legal. It ignores the
// instructions that have no availability.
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
  // With SUPPORT_NONE, these are the intrinsics of other releases.
  Strings intrinsics;
  const char *ir; // Only for SUPPORT_IR.
} LlvmSupport;

LlvmSupport scan_llvm_support(Arena *arena, const Variant *variant,
                              const LlvmRelease *llvm);
// `specs` is what --specs named, or NULL.
void scan_write_llvm_report(Buffer *out, const Scan *scan,
                            const LlvmRelease *llvm, const char *specs);

void scan_write_json(FILE *stream, const Scan *scan, const LlvmRelease *llvm);

#endif
