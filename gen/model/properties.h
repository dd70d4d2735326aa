// LLVM's intrinsic properties. The set `llvm_properties` in the prelude lists
// them all; the names here are those whose meaning the code needs.
#ifndef PTXSPEC_MODEL_PROPERTIES_H
#define PTXSPEC_MODEL_PROPERTIES_H

#include "model/isa.h"

#define PROPERTY_NO_MEM "IntrNoMem"
#define PROPERTY_READ_MEM "IntrReadMem"
#define PROPERTY_WRITE_MEM "IntrWriteMem"
#define PROPERTY_ARG_MEM_ONLY "IntrArgMemOnly"
#define PROPERTY_INACCESSIBLE_MEM_ONLY "IntrInaccessibleMemOnly"
#define PROPERTY_INACCESSIBLE_OR_ARG_MEM_ONLY "IntrInaccessibleMemOrArgMemOnly"
#define PROPERTY_HAS_SIDE_EFFECTS "IntrHasSideEffects"
#define PROPERTY_SPECULATABLE "IntrSpeculatable"
#define PROPERTY_CONVERGENT "IntrConvergent"
#define PROPERTY_COMMUTATIVE "Commutative"
#define PROPERTY_NO_CALLBACK "IntrNoCallback"
#define PROPERTY_NO_SYNC "IntrNoSync"
#define PROPERTY_NO_FREE "IntrNoFree"
#define PROPERTY_WILL_RETURN "IntrWillReturn"
#define PROPERTY_NO_RETURN "IntrNoReturn"
#define PROPERTY_NO_CAPTURE "NoCapture"
#define PROPERTY_READ_ONLY "ReadOnly"
#define PROPERTY_WRITE_ONLY "WriteOnly"
#define PROPERTY_READ_NONE "ReadNone"
#define PROPERTY_IMM_ARG "ImmArg"
#define PROPERTY_RANGE "Range" // Half-open, around its subject's type.values.
#define PROPERTY_ARG_INFO "ArgInfo" // ArgName is the parameter's name.

typedef enum PropertyPlace {
  ON_INTRINSIC,
  ON_RESULT, // The intrinsic then has exactly one.
  ON_PARAMETER,
} PropertyPlace;

typedef struct Property {
  const PropertyType *type;
  PropertyPlace place;
  uint32_t parameter; // Its index, if the place is ON_PARAMETER; else 0.
  // What else the spec gave it, or NULL: a printer's name, a number, or memory
  // locations with commas between them.
  const char *argument;
} Property;

// Sorted by place, by parameter, and then as the prelude lists them.
typedef VEC(Property) Properties;

bool property_is(Property property, const char *name);
// `parameter` is 0 for a property of the whole intrinsic. Those of the result
// are not looked at.
bool properties_have(Properties properties, const char *name,
                     uint32_t parameter);

#endif
