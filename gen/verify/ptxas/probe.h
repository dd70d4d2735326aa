// A probe asks ptxas one question: does it accept this instruction, on this
// target, at this PTX version? probe.c writes probes as PTX, samples.c chooses
// their operands, and batch.c gets the answers, with many probes per process.
#ifndef PTXSPEC_VERIFY_PTXAS_PROBE_H
#define PTXSPEC_VERIFY_PTXAS_PROBE_H

#include "verify/verify.h"

// In an error from ptxas, this precedes the PTX version that would be accepted.
#define VERSION_HINT "PTX ISA .version "
// The `_` keeps the name distinct from special registers, and separates it from
// an element's number.
#define REGISTER_FORMAT "%%%s_"
#define KERNEL_FORMAT "probe%u"

// A variant, with a register or a value for each of its operands.
typedef struct Sample {
  const Variant *variant;
  // The one operand that is not a plain register or at its lowest value, or
  // NULL; and what stands in its place: "12", "0f3F800000", "!%a_".
  const Operand *varied;
  const char *stand_in;
  bool is_minor; // It need not be tried on every target.
  // Each immediate is at its highest listed value, or else at 1.
  bool has_high_immediates;
  const char *preamble;   // Lines before the kernel, or NULL.
  const char *parameters; // The kernel's, in parentheses; or NULL.
  const char *body;       // A kernel's lines: registers, then the instruction.
  // Set once ptxas has failed to parse the sample, which no other target or
  // version can fix. The ptxas inside NVRTC may know more syntax, so it has its
  // own field.
  const char *syntax_error, *nvrtc_syntax_error;
} Sample;

typedef VEC(Sample) Samples;

typedef struct Probe {
  Sample *sample;
  const Target *target;
  PtxVersion ptx;
  // Compile it to machine code. If false, only ptxas's front end runs.
  bool is_assembled;
  // It is likely to be accepted. This hint only makes the batches cheaper.
  bool is_likely;
  bool wants_code;
  bool is_answered;
  const char *refusal; // ptxas's messages, a line each; NULL if it accepted.
  const char *warning; // Its first warning while accepting it, or NULL.
  // Identifies its machine code, if that is wanted and ptxas accepted it. Equal
  // code gives equal pointers.
  const void *code;
} Probe;

typedef VEC(Probe *) Probes;

// `varied` and `stand_in` may be NULL.
Sample sample_of(Arena *arena, const Variant *variant, const Operand *varied,
                 const char *stand_in);
// Fills in the preamble and the body, with those lines around the instruction.
void write_sample(Arena *arena, Sample *sample, const char *before,
                  const char *after);
// The first sample varies nothing, and each of the others varies one operand.
Samples samples_of(Arena *arena, const Variant *variant);
int64_t immediate_lowest(const Type *type);
// As `.reg` declares it, without the dot.
const char *register_type(Arena *arena, const Type *type);

// Whether ptxas objected only to the PTX version of modifiers that the variant
// does not spell. It must then have filled them in as defaults.
bool refusal_is_of_defaults(Arena *arena, const Probe *probe);

// The directives that start a module. Returns how many lines they take.
uint32_t write_module_start(Buffer *out, const Probe *probe);
// A kernel for the probe alone, since some instructions cannot share one.
// Returns how many lines it takes.
uint32_t write_probe_kernel(Buffer *out, const Probe *probe, uint32_t number);

// Initialize the first three fields, and leave the rest zero.
typedef struct Prober {
  Verification *verification;
  const Assembler *assembler;
  Map answers; // Each message and each machine code, kept once.
  // The later ptxas inside NVRTC, or NULL. It knows only its newest version.
  const Assembler *nvrtc;
  size_t module_count;
} Prober;

// The assembler that can judge the variant there, or NULL.
const Assembler *prober_judge(const Prober *prober, const Variant *variant,
                              const Target *target, PtxVersion ptx);

static inline bool is_for_nvrtc(const Prober *prober, const Probe *probe) {
  return probe->ptx > prober->assembler->newest_ptx;
}

// The sample's field for the ptxas that judges this probe.
const char **syntax_error_of(const Prober *prober, const Probe *probe);

// Answers every probe. Returns false if it reported that ptxas failed.
bool run_probes(Prober *prober, Probes probes, const char *step);
// A job for one probe that needs no file, to show to a user.
Job *probe_job(const Prober *prober, const Probe *probe);

#endif
