// Gets ptxas's answers to many probes from few processes.
//
// Probes of one target and version share a module. An error with a line refuses
// the probe on that line. One error can hide another, so a probe is accepted
// only in a module that ptxas passes whole: the rest are run again. A failure
// that names no line is narrowed down by halving the module.
#include "verify/ptxas/probe.h"

#include "base/text.h"
#include "tools/cubin.h"

enum {
  PARSED_PER_MODULE = 4000,
  ASSEMBLED_PER_MODULE = 400,
  // The limit for one wave of jobs, which bounds the memory and disk in use.
  MODULES_PER_CORE = 32,
  PTXAS_FAILURE = 255, // Its exit status after an error.
};

typedef struct Module {
  // Gives the module its target and PTX version, and says whether to assemble
  // it.
  const Probe *setting;
  Probes probes;      // Empty in a control module, which ptxas must accept.
  bool is_controlled; // A control module has been queued for its setting.
  // These last for one run.
  uint32_t *first_lines; // Of each kernel, and of what would follow the last.
  const char *path, *object;
  Job *job;
} Module;

typedef struct Queue {
  Prober *prober;
  Arena *arena; // Lasts as long as the queue.
  Arena *wave;  // Lasts for one batch of jobs.
  VEC(Module) modules;
} Queue;

const Assembler *prober_judge(const Prober *prober, const Variant *variant,
                              const Target *target, PtxVersion ptx) {
  if (assembler_knows(prober->assembler, target, ptx))
    return prober->assembler;
  // NVRTC writes the `.target` line itself, from its -arch alone.
  const Assembler *nvrtc = prober->nvrtc;
  return nvrtc && ptx == nvrtc->newest_ptx && !variant_modal_type(variant) &&
                 text_same(nvrtc->archs[target->index], target->name)
             ? nvrtc
             : NULL;
}

const char **syntax_error_of(const Prober *prober, const Probe *probe) {
  return is_for_nvrtc(prober, probe) ? &probe->sample->nvrtc_syntax_error
                                     : &probe->sample->syntax_error;
}

static Job *new_job(Arena *arena, const Prober *prober, const Probe *setting) {
  const Assembler *assembler =
      is_for_nvrtc(prober, setting) ? prober->nvrtc : prober->assembler;
  const char *arch = assembler->archs[setting->target->index];
  Job *job = job_new(arena, assembler->ptxas->path, NULL);
  job_add(job, "-arch=%s",
          setting->is_assembled ? arch
                                : text_replace(arena, arch, "sm_", "compute_"));
  return job;
}

Job *probe_job(const Prober *prober, const Probe *probe) {
  Buffer text = {.arena = prober->verification->arena};
  write_module_start(&text, probe);
  write_probe_kernel(&text, probe, 0);
  Job *job = new_job(text.arena, prober, probe);
  if (probe->is_assembled)
    job_add(job, "--output-file=/dev/null");
  job_add(job, "-");
  job->input = buffer_text(&text);
  return job;
}

static bool prepare_module(Queue *queue, Module *module) {
  const Probe *setting = module->setting;
  Buffer text = {.arena = queue->wave};
  uint32_t line = 1 + write_module_start(&text, setting);
  module->first_lines =
      NEW_ARRAY(queue->wave, uint32_t, module->probes.count + 1);
  VEC_EACH(const Probe *, probe, module->probes) {
    module->first_lines[probe_index] = line;
    line += write_probe_kernel(&text, probe, probe_index);
  }
  module->first_lines[module->probes.count] = line;

  const char *name = text_format(
      queue->wave, "ptxas/%04zu-%s-" PTX_FORMAT, ++queue->prober->module_count,
      setting->target->name, PTX_PARTS(setting->ptx));
  const char *source = text_format(queue->wave, "%s.ptx", name);
  const Scratch *scratch = queue->prober->verification->scratch;
  module->path = scratch_write(scratch, source, buffer_text(&text));
  module->job = new_job(queue->wave, queue->prober, setting);
  // The relative name is ours, so no folder name can confuse the parsing of the
  // messages.
  module->job->folder = scratch->path;
  job_add(module->job, "%s", source);
  if (setting->is_assembled) {
    module->object = scratch_path(scratch, "%s.cubin", name);
    job_add(module->job, "--output-file=%s.cubin", name);
  }
  return module->path != NULL;
}

// NULL for a line outside every kernel.
static Probe *probe_at(const Module *module, uint32_t line) {
  uint32_t low = 0;
  uint32_t high = module->probes.count;
  if (line < module->first_lines[0] || line >= module->first_lines[high])
    return NULL;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(line < module->first_lines[middle] ? &high : &low) = middle;
  }
  return module->probes.items[low];
}

static const char *keep_answer(const Queue *queue, const char *bytes,
                               size_t size) {
  Map *answers = &queue->prober->answers;
  const char *kept = map_get_bytes(answers, bytes, size);
  if (!kept) {
    kept = text_copy(answers->arena, bytes, size);
    map_add_bytes(answers, kept, size, kept);
  }
  return kept;
}

static void refuse(Queue *queue, Probe *probe, PtxasError message) {
  const char *text = message.text;
  if (probe->refusal && strstr(probe->refusal, text))
    return;
  if (probe->refusal)
    text = text_format(queue->wave, "%s\n%s", probe->refusal, text);
  probe->refusal = keep_answer(queue, text, strlen(text));
  probe->is_answered = true;
  if (message.is_fatal && text_starts_with(message.text, "Parsing error"))
    *syntax_error_of(queue->prober, probe) = probe->refusal;
}

// Splits the module's unanswered probes into `parts` new modules, and queues
// them.
static void queue_rest(Queue *queue, const Module *module, uint32_t parts) {
  Probes rest = {0};
  VEC_EACH(Probe *, probe, module->probes) {
    if (!probe->is_answered)
      VEC_PUSH(queue->arena, &rest, probe);
  }
  uint32_t size = (rest.count + parts - 1) / parts;
  for (uint32_t at = 0; at < rest.count; at += size) {
    uint32_t count = rest.count - at < size ? rest.count - at : size;
    VEC_PUSH(queue->arena, &queue->modules,
             (Module){.setting = module->setting,
                      .probes = {rest.items + at, count, count},
                      .is_controlled = module->is_controlled});
  }
}

static bool give_up(Queue *queue, const Module *module) {
  Verification *verification = queue->prober->verification;
  const Probe *setting = module->setting;
  const Variant *variant = module->probes.count == 1
                               ? module->probes.items[0]->sample->variant
                               : NULL;
  const char *what = variant
                         ? text_format(queue->arena, "'%s'", variant->syntax)
                     : module->probes.count ? "probes"
                                            : "an empty module";
  Diagnostic *diagnostic = report_job_failure(
      verification->diagnostics, module->job,
      text_format(queue->arena, "%s %s for %s at PTX " PTX_FORMAT,
                  setting->is_assembled ? "assembling" : "reading", what,
                  setting->target->name, PTX_PARTS(setting->ptx)));
  if (variant && variant->form)
    add_note(diagnostic, variant->form->syntax_span, "it is of this form");
  verify_add_repeat(verification, diagnostic, module->job);
  return false;
}

// `verify` stops when ptxas crashes. A command that tests LLVM's output carries
// on instead. It takes the crash as a rejection on every target, since asking
// again would cost one process per target.
static bool refuse_for_crash(Queue *queue, const Module *module) {
  Probe *probe = module->probes.items[0];
  if (module->job->end != JOB_CRASHED ||
      !queue->prober->verification->options->command)
    return false;
  refuse(queue, probe, (PtxasError){.text = "ptxas crashes"});
  *syntax_error_of(queue->prober, probe) = probe->refusal;
  return true;
}

// Handles a module that failed without an error on any probe's line.
static bool narrow_down(Queue *queue, Module *module, PtxasErrors errors) {
  if (module->probes.count == 0)
    return give_up(queue, module);
  if (!module->is_controlled) {
    // If this empty module fails too, the fault lies with ptxas and not with a
    // probe.
    VEC_PUSH(queue->arena, &queue->modules,
             (Module){.setting = module->setting});
    module->is_controlled = true;
  } else if (module->probes.count == 1) {
    VEC_EACH(PtxasError, error, errors) {
      refuse(queue, module->probes.items[0], error);
    }
    return errors.count > 0 || refuse_for_crash(queue, module) ||
           give_up(queue, module);
  }
  queue_rest(queue, module, 2);
  return true;
}

// Returns false if ptxas did not write the machine code that it should have.
static bool accept_module(const Queue *queue, const Module *module) {
  Map kernels = {.arena = queue->wave};
  if (module->object && !read_cubin(&kernels, module->object))
    return false;
  VEC_EACH(Probe *, probe, module->probes) {
    probe->is_answered = true;
    if (!probe->wants_code)
      continue;
    const MachineCode *code =
        map_get(&kernels, text_format(queue->wave, KERNEL_FORMAT, probe_index));
    if (!code)
      return false;
    probe->code = keep_answer(queue, code->bytes, code->size);
  }
  PtxasErrors warnings = read_ptxas_warnings(module->job);
  VEC_EACH(PtxasError, warning, warnings) {
    Probe *probe = probe_at(module, warning.line);
    if (probe && !probe->warning)
      probe->warning = keep_answer(queue, warning.text, strlen(warning.text));
  }
  return true;
}

static bool judge_module(Queue *queue, Module *module) {
  const Job *job = module->job;
  if (job->end == JOB_CRASHED)
    return narrow_down(queue, module, (PtxasErrors){0});
  PtxasErrors errors = read_ptxas_errors(job);
  if (job_succeeded(job) && errors.count == 0 && accept_module(queue, module))
    return true;
  if (job->end != JOB_EXITED || job->code != PTXAS_FAILURE)
    return give_up(queue, module);
  bool has_refused = false;
  bool has_stopped = false;
  VEC_EACH(PtxasError, error, errors) {
    Probe *probe = probe_at(module, error.line);
    if (probe)
      refuse(queue, probe, error);
    has_refused |= probe != NULL;
    has_stopped |= error.is_fatal;
  }
  if (!has_refused)
    return narrow_down(queue, module, errors);
  // A fatal error hides the rest of the module, which may contain many more, so
  // the rest is split in two.
  queue_rest(queue, module, has_stopped ? 2 : 1);
  return true;
}

static void remove_files(const Queue *queue, const Module *module) {
  if (module->object)
    remove(module->object);
  if (!queue->prober->verification->scratch->is_kept)
    remove(module->path);
}

static bool run_wave(Queue *queue, uint32_t begin, uint32_t end) {
  Jobs jobs = {0};
  for (uint32_t at = begin; at < end; at++) {
    if (!prepare_module(queue, &queue->modules.items[at]))
      return false;
    VEC_PUSH(queue->wave, &jobs, queue->modules.items[at].job);
  }
  // The progress line counts the whole queue, not the jobs of one wave.
  Runner runner = queue->prober->verification->runner;
  runner.on_progress = NULL;
  run_jobs(&runner, jobs);
  for (uint32_t at = begin; at < end; at++) {
    Module module = queue->modules.items[at]; // Judging may move the queue.
    if (!judge_module(queue, &module))
      return false;
    remove_files(queue, &module);
  }
  return true;
}

static void queue_probes(Queue *queue, Probes probes) {
  // For each setting, the module that is being filled.
  Map filling = {.arena = queue->arena};
  VEC_EACH(Probe *, probe, probes) {
    probe->refusal = *syntax_error_of(queue->prober, probe);
    probe->is_answered = probe->refusal != NULL;
    if (probe->is_answered)
      continue;
    uintptr_t key[] = {probe->target->index, probe->ptx, probe->is_assembled,
                       probe->is_likely,
                       (uintptr_t)variant_modal_type(probe->sample->variant)};
    uint32_t *number = map_get_bytes(&filling, key, sizeof key);
    if (!number) {
      number = NEW(queue->arena, uint32_t);
      map_add_bytes(&filling,
                    text_copy(queue->arena, (const char *)key, sizeof key),
                    sizeof key, number);
    }
    uint32_t room =
        probe->is_assembled ? ASSEMBLED_PER_MODULE : PARSED_PER_MODULE;
    if (!*number || queue->modules.items[*number - 1].probes.count == room) {
      VEC_PUSH(queue->arena, &queue->modules, (Module){.setting = probe});
      *number = queue->modules.count;
    }
    VEC_PUSH(queue->arena, &queue->modules.items[*number - 1].probes, probe);
  }
}

bool run_probes(Prober *prober, Probes probes, const char *step) {
  Verification *verification = prober->verification;
  Arena arena = {0};
  Arena wave = {0};
  Queue queue = {.prober = prober, .arena = &arena, .wave = &wave};
  queue_probes(&queue, probes);
  uint32_t most =
      MODULES_PER_CORE * (uint32_t)runner_width(&verification->runner);
  bool is_working = true;
  for (uint32_t at = 0; is_working && at < queue.modules.count;) {
    verify_step(verification, "%s [%u/%u]", step, at, queue.modules.count);
    uint32_t end =
        queue.modules.count - at < most ? queue.modules.count : at + most;
    is_working = run_wave(&queue, at, end);
    arena_release(&wave);
    at = end;
  }
  arena_release(&arena);
  return is_working;
}
