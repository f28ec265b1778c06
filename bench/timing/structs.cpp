#include "bench/timing/structs.hpp"

#include <algorithm>
#include <cstring>

namespace volley::bench {
namespace {

std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

void copy_elements(const std::byte* from, std::size_t from_stride, std::byte* to,
                   std::size_t to_stride, std::size_t bytes, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(to + i * to_stride, from + i * from_stride, bytes);
  }
}

}  // namespace

template <class T>
StructLayout struct_layout(const support::Columns<T>& columns) {
  StructLayout layout;
  std::size_t slot = 0;
  std::size_t alignment = 1;
  for (const schema::Field& field : columns.table()) {
    const std::size_t bytes = schema::element_bytes(field.element, sizeof(T));
    for (std::size_t axis = 0; axis < field.width(); ++axis, ++slot) {
      if (columns.data(slot) == nullptr || columns.is_single(slot)) continue;
      layout.members.push_back({slot, round_up(layout.bytes, bytes), bytes});
      layout.bytes = layout.members.back().offset + bytes;
      alignment = std::max(alignment, bytes);
    }
  }
  layout.bytes = round_up(layout.bytes, alignment);
  return layout;
}

template <class T>
void copy_to_structs(const support::Columns<T>& columns, void* structs) {
  const StructLayout layout = struct_layout(columns);
  for (const auto [slot, offset, bytes] : layout.members) {
    copy_elements(columns.data(slot), bytes, static_cast<std::byte*>(structs) + offset,
                  layout.bytes, bytes, columns.rows());
  }
}

template <class T>
void copy_from_structs(const void* structs, support::Columns<T>& columns) {
  const StructLayout layout = struct_layout(columns);
  for (const auto [slot, offset, bytes] : layout.members) {
    copy_elements(static_cast<const std::byte*>(structs) + offset, layout.bytes, columns.data(slot),
                  bytes, bytes, columns.rows());
  }
}

template StructLayout struct_layout(const support::Columns<float>&);
template StructLayout struct_layout(const support::Columns<double>&);
template void copy_to_structs(const support::Columns<float>&, void*);
template void copy_to_structs(const support::Columns<double>&, void*);
template void copy_from_structs(const void*, support::Columns<float>&);
template void copy_from_structs(const void*, support::Columns<double>&);

}  // namespace volley::bench
