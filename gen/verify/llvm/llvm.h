// The parts of the `llvm` check, and what each learns for the later ones.
#ifndef PTXSPEC_VERIFY_LLVM_LLVM_H
#define PTXSPEC_VERIFY_LLVM_LLVM_H

#include "verify/verify.h"
#include "llvm/records.h"

typedef struct LlvmCheck {
  Verification *verification;
  const Llvm *llvm; // NULL if there is none.
  // What llvm-tblgen read from that LLVM, and from the generated declarations.
  // Each is NULL if it could not.
  const Records *installed, *generated;
  Intrinsics shipped;   // Those whose installed record matches the spec.
  Intrinsics absent;    // Those that it lacks, or has with another signature.
  Intrinsics differing; // The rest, which are reported.
  // The intrinsics that llc does not select where the spec says, by name.
  Map selected_elsewhere;
} LlvmCheck;

// The parts, in the order in which they run. Each adds its own rows.
void check_llvm_records(LlvmCheck *check);
// For check_llvm_records: the intrinsics that the spec would add to LLVM.
void check_new_names(const LlvmCheck *check, ReportRow *row,
                     Intrinsics intrinsics);
void check_llvm_edges(LlvmCheck *check);
// `index` is the folder of the filter's index, or NULL.
void check_llvm_tests(LlvmCheck *check, const char *index);
void check_llvm_effects(LlvmCheck *check);

// An `include` line for td/SPEC.`suffix` of each spec; NULL if it reported that
// one is missing.
const char *include_fragments(Verification *verification, const char *suffix);

// Why a part that needs the records could not run.
#define NO_RECORDS "llvm-tblgen gave no records"
#define RECORD_DIFFERS "LLVM's record is not the spec's"

#endif
