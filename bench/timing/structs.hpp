// A batch's columns as an array of structs.
#pragma once

#include <cstddef>
#include <vector>

#include "support/batch/batch.hpp"

namespace volley::bench {

/// The struct that a programmer would write for some columns: those that are arrays, in the
/// schema's order, each at its natural alignment.
struct StructLayout {
  struct Member {
    std::size_t slot, offset, bytes;
  };
  std::vector<Member> members;
  std::size_t bytes{};
};

template <class T>
StructLayout struct_layout(const support::Columns<T>& columns);

/// `structs` has room for every row.
template <class T>
void copy_to_structs(const support::Columns<T>& columns, void* structs);
template <class T>
void copy_from_structs(const void* structs, support::Columns<T>& columns);

}  // namespace volley::bench
