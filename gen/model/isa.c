#include "model/isa.h"

#include "base/text.h"

const Target *isa_target(const Isa *isa, const char *name) {
  VEC_EACH(const Target *, target, isa->targets) {
    if (text_equal(target->name, name))
      return target;
  }
  return NULL;
}

const Space *isa_space(const Isa *isa, const char *name) {
  VEC_EACH(const Space *, space, isa->spaces) {
    if (text_equal(space->name, name))
      return space;
  }
  return NULL;
}

const ScalarType *isa_type(const Isa *isa, const char *name) {
  VEC_EACH(const ScalarType *, type, isa->types) {
    if (text_equal(type->name, name))
      return type;
  }
  return NULL;
}

const SymbolKind *isa_symbol(const Isa *isa, const char *name) {
  VEC_EACH(const SymbolKind *, symbol, isa->symbols) {
    if (text_equal(symbol->name, name))
      return symbol;
  }
  return NULL;
}

const PropertyType *isa_property(const Isa *isa, const char *name) {
  VEC_EACH(const PropertyType *, property, isa->properties) {
    if (text_equal(property->name, name))
      return property;
  }
  return NULL;
}

const IsaVersion *isa_version(const Isa *isa, PtxVersion version) {
  VEC_EACH_REF(const IsaVersion *, known, isa->versions) {
    if (known->version == version)
      return known;
  }
  return NULL;
}

PtxVersion isa_version_before(const Isa *isa, PtxVersion version) {
  PtxVersion before = 0;
  VEC_EACH(IsaVersion, known, isa->versions) {
    if (known.version < version)
      before = known.version;
  }
  return before;
}

PtxVersion isa_current_version(const Isa *isa) {
  IsaVersion current = {0};
  VEC_EACH(IsaVersion, known, isa->versions) {
    if (!current.first_llvm || known.first_llvm == current.first_llvm)
      current = known;
  }
  return current.version;
}

PtxVersion ptx_version_parse(const char *text) {
  static const char digits[] = "0123456789";
  size_t major = strspn(text, digits);
  if (major < 1 || major > 2 || text[major] != '.' ||
      strspn(text + major + 1, digits) != 1 || text[major + 2])
    return 0;
  int version = 0;
  for (; *text; text++)
    if (*text != '.')
      version = (version * 10) + (*text - '0');
  return (PtxVersion)version;
}

bool target_meets(const Target *target, const Target *required) {
  if (required->kind == TARGET_PLAIN)
    return target->sm >= required->sm;
  VEC_EACH(const Target *, family, target->covered_by) {
    if (family == required)
      return true;
  }
  return target == required;
}
