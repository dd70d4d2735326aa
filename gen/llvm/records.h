// The NVVM intrinsics of an LLVM as llvm-tblgen sees them, and the differences
// between two such records.
#ifndef PTXSPEC_LLVM_RECORDS_H
#define PTXSPEC_LLVM_RECORDS_H

#include "model/model.h"
#include "llvm/tblgen.h"

// Types are written as in IR: "i32", "<2 x half>", "ptr addrspace(3)". An
// overloaded one is "anyptr", "anyint", "anyfloat", "anyvector" or "any", and
// one that repeats the Nth overloaded type is "match(N)". One that is only
// derived from that type keeps its class: "LLVMExtendedType(N)".
typedef struct Record {
  const char *name;   // llvm.nvvm.fence.sc.cluster
  const char *record; // int_nvvm_fence_sc_cluster
  Strings results, parameters;
  // Sorted, with those that DefaultAttrsIntrinsic adds, and written as in a .td
  // file: "IntrNoCallback", "Range<ArgIndex<1>, 128, 129>".
  Strings properties;
  bool is_overloaded;
  const char *builtin; // NULL if it has none.
  // The base name of the file that has its `def`, and the line there. A record
  // made from the model has neither.
  const char *file;
  uint32_t line;
} Record;

typedef struct Records {
  VEC(const Record *) list; // Sorted by name.
  Map by_name;
  // The target-independent intrinsics, by name.
  Map generic_by_name;
  // The entries of `list`, by TableGen record name and by builtin name.
  Map by_other_name;
} Records;

// Prepares the overlay, runs llvm-tblgen and reads what it gives. It fails as
// tblgen_dump does.
const Records *records_load(const Tblgen *tblgen, const char **complaint);
// A faster alternative, whose records have no file and line. records_job
// prepares the overlay and returns a job for the caller to run, or NULL if it
// reported a failure. records_of_job reads that job's output, and fails as
// tblgen_dump does.
Job *records_job(const Tblgen *tblgen);
const Records *records_of_job(const Tblgen *tblgen, const Job *job,
                              const char **complaint);
// Reads a dump that the caller has; nothing points into the dump afterwards.
const Records *records_of_dump(Arena *arena, json_t *dump);

// Returns NULL if no intrinsic has exactly that name.
const Record *records_find(const Records *records, const char *name);
// Returns the intrinsic that LLVM resolves `name` to: the one with that name,
// or the overloaded one whose name is a prefix of it. Returns NULL if there is
// none.
const Record *records_resolve(Arena *arena, const Records *records,
                              const char *name);

// Returns the existing intrinsic that already uses the TableGen record name or
// the builtin name of a new one, or NULL. `*name` is set to the name that
// clashes.
const Record *records_name_owner(const Records *records,
                                 const Intrinsic *intrinsic, const char **name);

// Whether each word of ".p3.v2f16" has the shape of an overloaded type's name.
bool is_type_suffix(Arena *arena, const char *suffix);

// Returns a type as the record has it, which may be "anyptr" or "match(0)".
// `at` counts the results and then the parameters, as LLVMMatchType does.
const char *record_type_at(const Record *record, uint32_t at);
bool is_overloaded_type(const char *text);
// Returns the N of "match(N)", or -1 for any other type.
int matched_overload(const char *text);
bool record_has(const Record *record, const char *property);
// The properties that DefaultAttrsIntrinsic adds.
Strings default_attributes(void);

// Builds the record that the spec asks for. This shares no code with the
// emitters, because it is used to check their output.
const Record *record_of_intrinsic(Arena *arena, const Intrinsic *intrinsic);
// Likewise, without the properties that came after that LLVM release.
const Record *record_in_release(Arena *arena, const Intrinsic *intrinsic,
                                int release);

// One field in which two records differ. For "properties", each side has only
// those that the other lacks. An empty side is "none".
typedef struct Difference {
  const char
      *field; // "record", "results", "parameters", "properties", "builtin"
  const char *ours, *theirs;
} Difference;

typedef VEC(Difference) Differences;

Differences record_differences(Arena *arena, const Record *ours,
                               const Record *theirs);
// Formats a difference as a note, such as "properties: only LLVM 22 has
// IntrNoFree". `whose` names the owner of `theirs`.
const char *difference_text(Arena *arena, Difference difference,
                            const char *whose);

// Whether they have the same results and parameters.
bool signatures_equal(const Record *a, const Record *b);

#endif
