#include "model/properties.h"

#include "base/text.h"

bool property_is(Property property, const char *name) {
  return text_equal(property.type->name, name);
}

bool properties_have(Properties properties, const char *name,
                     uint32_t parameter) {
  VEC_EACH(Property, property, properties) {
    if (property.place != ON_RESULT && property.parameter == parameter &&
        property_is(property, name))
      return true;
  }
  return false;
}
