// What PTX has besides instructions: targets, versions, state spaces, types and
// symbols; and LLVM's intrinsic properties. All of it comes from the
// always-visible sets in specs/targets.ptxspec and specs/prelude.ptxspec, whose
// comments explain the columns.
#ifndef PTXSPEC_MODEL_ISA_H
#define PTXSPEC_MODEL_ISA_H

#include "base/map.h"
#include "base/source.h"

#include <stdbool.h>

// 86 is PTX 8.6, as in LLVM. 0 means no version.
typedef uint16_t PtxVersion;
// For printf: printf(PTX_FORMAT, PTX_PARTS(version)).
#define PTX_FORMAT "%d.%d"
#define PTX_PARTS(version) (version) / 10, (version) % 10

static inline PtxVersion later_version(PtxVersion a, PtxVersion b) {
  return a > b ? a : b;
}

typedef struct IsaVersion {
  PtxVersion version;
  int first_llvm; // The first LLVM release that knows it; 0 if none does.
} IsaVersion;

typedef enum TargetKind {
  TARGET_PLAIN,  // As a requirement: it and every later target.
  TARGET_ARCH,   // `a`: it alone.
  TARGET_FAMILY, // `f`: the `a` and `f` targets that it covers.
} TargetKind;

typedef struct Target Target;
struct Target {
  const char *name;
  uint32_t index; // In Isa.targets.
  int sm;
  TargetKind kind;
  PtxVersion first_ptx;
  int first_llvm; // The first LLVM release that knows it; 0 if none does.
  // The same hardware under a later name, or NULL. From the successor's first
  // version on, LLVM and ptxas's -arch know only that name.
  const Target *successor;
  VEC(const Target *) covered_by;
};

typedef struct Space {
  const char *name; // With its dot.
  int addrspace;
  const char *llvm_type; // The pointer's record in IntrinsicsNVVM.td, or NULL.
  int address_bits;      // The width of an address in inline asm.
  // The modifier of `cvta` and `isspacep`, with its dot. NULL if no generic
  // pointer reaches the space, so that C code holds its addresses as integers.
  const char *cvta;
  // The CUDA function that tests a generic pointer for the space, or NULL.
  const char *cuda_test;
  bool has_absolute_addresses; // A bare number may be an address in it.
} Space;

typedef struct ScalarType {
  const char *name; // Without a dot.
  int bits;         // The width of its register; 1 for a predicate.
  bool is_integer;
  bool is_signed;
  const char *value_type; // TableGen's: f32, v2f16.
  const char *llvm_type;  // Intrinsics.td's: llvm_float_ty.
  const char *ir_type;    // float, <2 x half>.
  // For a type wider than 64 bits, this is the type of each half.
  const char *c_type;
  const char *constraint; // The inline asm letter for c_type.
  // The wider type that holds it in inline asm and in LLVM, which have no
  // register as narrow as this. NULL for most types.
  const struct ScalarType *carrier;
  // The word that a module's `.target` needs for such an operand, or NULL.
  const char *module_mode;
} ScalarType;

// A kind of operand that is not a value, such as a label.
typedef struct SymbolKind {
  const char *name; // Without a dot.
  // PTX that declares one, inside a kernel and before it, with SYMBOL_MARK for
  // its name. Either may be NULL.
  const char *inside, *outside;
  bool is_list;      // It stands for any number of operands, or for none.
  const char *prose; // What the docs call one: "a label". It may be NULL.
} SymbolKind;

#define SYMBOL_MARK "@"

typedef enum PropertySubject {
  SUBJECT_NONE, // It is about the whole intrinsic.
  SUBJECT_VALUE,
  SUBJECT_POINTER,
} PropertySubject;

typedef enum PropertyArgument {
  ARGUMENT_NONE,
  ARGUMENT_NUMBER,    // Align<ArgIndex<0>, 16>
  ARGUMENT_LOCATIONS, // IntrRead<[TargetMem0]>
} PropertyArgument;

// A property that Intrinsics.td defines.
typedef struct PropertyType {
  const char *name;
  uint32_t index; // In Isa.properties.
  PropertySubject subject;
  PropertyArgument argument;
  bool suits_result;
  int first_llvm; // The first LLVM release that has it; 0 if all do.
  bool is_hint;   // It is left out for an LLVM release that lacks it.
} PropertyType;

typedef struct Isa {
  Arena *arena;
  VEC(const Target *) targets; // Oldest first.
  VEC(IsaVersion) versions;    // Oldest first.
  VEC(const Space *) spaces;
  VEC(const ScalarType *) types;
  VEC(const SymbolKind *) symbols;
  VEC(const PropertyType *) properties;
  struct AvailabilityPool *availabilities;
} Isa;

// Each returns NULL for an unknown name.
const Target *isa_target(const Isa *isa, const char *name);
const Space *isa_space(const Isa *isa, const char *name);
const ScalarType *isa_type(const Isa *isa, const char *name);
const SymbolKind *isa_symbol(const Isa *isa, const char *name);
const PropertyType *isa_property(const Isa *isa, const char *name);
const IsaVersion *isa_version(const Isa *isa, PtxVersion version);

// The version just before `version`, or 0.
PtxVersion isa_version_before(const Isa *isa, PtxVersion version);
// Returns the newest PTX version that the oldest LLVM release in the Isa can
// emit. No compiler that counts as current is older than that release.
PtxVersion isa_current_version(const Isa *isa);
// Reads the whole of "8.6". Returns 0 for anything else.
PtxVersion ptx_version_parse(const char *text);

// Whether `target` meets the requirement that names `required`.
bool target_meets(const Target *target, const Target *required);

#endif
