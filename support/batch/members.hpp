// Finds the members of any struct that are named as the kernels' fields are.
#pragma once

#include <type_traits>

namespace volley::support {

/// Calls `visit(name, &Struct::name)` for each data member that has the name of some field, in
/// alphabetical order. A member is a number, a Vec3, an integer or an enumeration.
template <class Struct>
void each_member(auto&& visit) {
#define VOLLEY_FIELD(name)                                                                       \
  if constexpr (requires { requires std::is_member_object_pointer_v<decltype(&Struct::name)>; }) \
    visit(#name, &Struct::name);
#include "support/batch/field_names.inc"
#undef VOLLEY_FIELD
}

}  // namespace volley::support
