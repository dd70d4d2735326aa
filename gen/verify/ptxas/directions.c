// Asks ptxas which operands an instruction reads and which it writes.
//
// A kernel loads every register, runs the instruction, and stores every
// register. Two changes to it tell an operand's direction, because ptxas gives
// the same machine code for kernels that mean the same:
//
// - Storing a copy of the register's earlier value changes the code only if the
//   instruction writes the register.
// - Loading a written register from elsewhere changes the code only if the
//   instruction also reads it.
#include "verify/ptxas/trial.h"

#include "base/text.h"

// Every register has a cell of memory, and one more that is far from those.
enum { CELL_BYTES = 16, FAR_BYTES = 1 << 20 };

#define COPY_MARK "copy"

typedef enum KernelChange {
  CHANGE_NONE,
  CHANGE_STORE_COPY,
  CHANGE_LOAD_ELSEWHERE
} KernelChange;

// The probes that tell the direction of one operand.
typedef struct OperandTrial {
  const Operand *operand;
  const Probe *with_copy, *from_elsewhere;
} OperandTrial;

typedef struct VariantTrial {
  PtxasFinding *finding;
  Probe setting;
  const Probe *unchanged;
  // This kernel has every change that makes no difference if the spec is right.
  const Probe *as_declared;
  VEC(OperandTrial) operands; // Empty unless `as_declared` leaves a doubt.
} VariantTrial;

typedef VEC(VariantTrial) VariantTrials;

static bool is_in_register(const Operand *operand) {
  return operand->type.kind == TYPE_REGISTER ||
         operand->type.kind == TYPE_POINTER;
}

static int register_bits(const Type *type) {
  return type->scalar ? type->scalar->bits : type_address_bits(type);
}

static void write_load(Buffer *out, const char *name, int bits,
                       uint32_t offset) {
  if (bits > 1) {
    buffer_line(out, "  ld.global.b%d %s, [%%cells+%u];", bits, name, offset);
    return;
  }
  buffer_line(out, "  ld.global.b32 %%flag, [%%cells+%u];", offset);
  buffer_line(out, "  setp.ne.b32 %s, %%flag, 0;", name);
}

static void write_store(Buffer *out, const char *name, int bits,
                        uint32_t offset) {
  if (bits == 1)
    buffer_line(out, "  selp.b32 %%flag, 1, 0, %s;", name);
  buffer_line(out, "  st.global.b%d [%%cells+%u], %s;", bits == 1 ? 32 : bits,
              offset, bits == 1 ? "%flag" : name);
}

// Returns the offset of the next free cell.
static uint32_t write_transfers(Buffer *loads, Buffer *stores,
                                const Operand *operand, KernelChange change,
                                uint32_t offset) {
  Arena *arena = loads->arena;
  const Type *type = &operand->type;
  int bits = register_bits(type);
  for (uint32_t i = 0; i == 0 || i < type->length; i++) {
    const char *name = text_format(arena, REGISTER_FORMAT, operand->name);
    if (type->length)
      name = text_format(arena, "%s%u", name, i);
    write_load(loads, name, bits,
               offset + (change == CHANGE_LOAD_ELSEWHERE ? 2 * FAR_BYTES : 0));
    if (change == CHANGE_STORE_COPY) {
      name = text_format(arena, "%s" COPY_MARK, name);
      buffer_line(loads, "  .reg .%s %s;", register_type(arena, type), name);
      write_load(loads, name, bits, offset);
    }
    write_store(stores, name, bits, offset + FAR_BYTES);
    offset += CELL_BYTES;
  }
  return offset;
}

// `changes` has one for each operand.
static const Probe *ask_kernel(PtxasTrial *trial, const VariantTrial *subject,
                               const KernelChange *changes) {
  const Variant *variant = subject->finding->variant;
  Buffer loads = {.arena = trial->arena};
  Buffer stores = {.arena = trial->arena};
  buffer_puts(&loads, "  .reg .b64 %cells;\n  .reg .b32 %flag;\n"
                      "  ld.param.b64 %cells, [cells];\n");
  uint32_t offset = 0;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (is_in_register(operand))
      offset = write_transfers(&loads, &stores, operand, changes[operand_index],
                               offset);
  }
  Probe probe = subject->setting;
  probe.sample = NEW(trial->arena, Sample);
  *probe.sample = (Sample){.variant = variant,
                           .has_high_immediates = true,
                           .parameters = "(.param .b64 cells)"};
  write_sample(trial->arena, probe.sample, buffer_text(&loads),
               buffer_text(&stores));
  return trial_ask(trial, probe);
}

static KernelChange *no_changes(PtxasTrial *trial,
                                const VariantTrial *subject) {
  return NEW_ARRAY(trial->arena, KernelChange,
                   subject->finding->variant->operands.count);
}

static void ask_as_declared(PtxasTrial *trial, VariantTrial *subject) {
  KernelChange *changes = no_changes(trial, subject);
  subject->unchanged = ask_kernel(trial, subject, changes);
  VEC_EACH(Operand, operand, subject->finding->variant->operands) {
    if (operand.access != ACCESS_INOUT)
      changes[operand_index] = operand.access == ACCESS_IN
                                   ? CHANGE_STORE_COPY
                                   : CHANGE_LOAD_ELSEWHERE;
  }
  subject->as_declared = ask_kernel(trial, subject, changes);
}

// Only the changed code can show that an `inout` is both read and written.
static bool is_in_doubt(const VariantTrial *subject) {
  bool has_inout = false;
  VEC_EACH(Operand, operand, subject->finding->variant->operands) {
    has_inout |= operand.access == ACCESS_INOUT;
  }
  return subject->unchanged->code &&
         (has_inout || subject->as_declared->code != subject->unchanged->code);
}

static void ask_each_operand(PtxasTrial *trial, VariantTrial *subject) {
  KernelChange *changes = no_changes(trial, subject);
  VEC_EACH_REF(const Operand *, operand, subject->finding->variant->operands) {
    if (!is_in_register(operand))
      continue;
    OperandTrial asked = {.operand = operand};
    changes[operand_index] = CHANGE_STORE_COPY;
    asked.with_copy = ask_kernel(trial, subject, changes);
    changes[operand_index] = CHANGE_LOAD_ELSEWHERE;
    asked.from_elsewhere = ask_kernel(trial, subject, changes);
    changes[operand_index] = CHANGE_NONE;
    VEC_PUSH(trial->arena, &subject->operands, asked);
  }
}

static void conclude(const PtxasTrial *trial, ReportRow *row,
                     const VariantTrial *subject) {
  PtxasFinding *finding = subject->finding;
  const void *unchanged = subject->unchanged->code;
  if (!unchanged) {
    row_out_of_reach(row, 1, "variants of '%s'", finding->variant->form->name);
    return;
  }
  Arena *arena = trial->verification->arena;
  Access *accesses = NEW_ARRAY(arena, Access, finding->variant->operands.count);
  VEC_EACH(Operand, operand, finding->variant->operands) {
    accesses[operand_index] = operand.access;
  }
  VEC_EACH(OperandTrial, asked, subject->operands) {
    Access *access =
        &accesses[asked.operand - finding->variant->operands.items];
    if (asked.with_copy->code == unchanged)
      *access = ACCESS_IN;
    else
      *access =
          asked.from_elsewhere->code == unchanged ? ACCESS_OUT : ACCESS_INOUT;
  }
  finding->accesses = accesses;
}

// Chooses the oldest target that has the variant, at the last PTX version that
// has it there.
static bool find_setting(const PtxasTrial *trial, const Variant *variant,
                         Probe *setting) {
  VEC_EACH(const Target *, target, trial->isa->targets) {
    PtxVersion last =
        availability_last(trial->isa, variant->availability, target);
    PtxVersion ptx = last && last < trial->newest ? last : trial->newest;
    if (variant->availability->min_versions[target->index] > ptx)
      ptx = trial_nvrtc_version(trial, variant, target);
    if (availability_allows(variant->availability, target, ptx) &&
        prober_judge(&trial->prober, variant, target, ptx)) {
      *setting = (Probe){.target = target,
                         .ptx = ptx,
                         .is_assembled = true,
                         .is_likely = true,
                         .wants_code = true};
      return true;
    }
  }
  return false;
}

static void add_subject(PtxasTrial *trial, ReportRow *row,
                        VariantTrials *subjects, PtxasFinding *finding) {
  const Variant *variant = finding->variant;
  bool has_register = false;
  bool may_leave = variant->effects & EFFECT_NORETURN;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    has_register |= is_in_register(operand);
    may_leave |= operand->type.kind == TYPE_SYMBOL;
  }
  if (!has_register || !finding->is_in_sample)
    return;
  VariantTrial subject = {.finding = finding};
  if (finding->measured != variant->accepted)
    row_not_run(row, 1, "ptxas disagrees with the variant in another way");
  else if (may_leave) // The stores after it might never be reached.
    row_out_of_reach(row, 1, "branches and calls");
  else if (!find_setting(trial, variant, &subject.setting))
    row_out_of_reach(row, 1, "variants of '%s'", variant->form->name);
  else
    VEC_PUSH(trial->arena, subjects, subject);
}

bool try_directions(PtxasTrial *trial, PtxasFindings findings) {
  VariantTrials subjects = {0};
  VEC_EACH(PtxasFinding *, finding, findings) {
    add_subject(trial, trial->directions, &subjects, finding);
  }
  VEC_EACH_REF(VariantTrial *, subject, subjects) {
    ask_as_declared(trial, subject);
  }
  if (!trial_answer(trial, "asking for the operands' directions"))
    return false;
  VEC_EACH_REF(VariantTrial *, subject, subjects) {
    if (is_in_doubt(subject))
      ask_each_operand(trial, subject);
  }
  if (!trial_answer(trial, "asking for each operand's direction"))
    return false;
  VEC_EACH_REF(const VariantTrial *, subject, subjects) {
    conclude(trial, trial->directions, subject);
  }
  return true;
}
