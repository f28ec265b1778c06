// The fields that the queries of a target set share.
#pragma once

#include "block/view.hpp"
#include "index/places.hpp"

namespace volley::VOLLEY_TARGET {

/// One row's vector, the same in every lane.
template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Vec3<T> repeat_vector(View<T, Kernel> view, std::size_t row) {
  return {load_one<Field, T>(view, row, 0), load_one<Field, T>(view, row, 1),
          load_one<Field, T>(view, row, 2)};
}

template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE const std::byte* input_column(View<T, Kernel> view, std::size_t axis = 0) {
  return view.block.inputs[input_place<Kernel, Field>.slot + axis];
}

/// A real field of the row that `rows` names for each lane.
template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE auto gather(View<T, Kernel> view, const std::uint16_t* rows) {
  const auto along = [&](std::size_t axis) VOLLEY_INLINE_LAMBDA {
    return Lanes<T>::gather(input_column<Field>(view, axis), rows);
  };
  if constexpr (input_place<Kernel, Field>.shape == schema::Shape::vector) {
    return Vec3<T>{along(0), along(1), along(2)};
  } else {
    return along(0);
  }
}

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Filter<T> load_filter(View<T, Kernel> view, std::size_t row) {
  return {load_one<"target_mask", std::uint32_t>(view, row),
          load_one<"exclude", std::uint32_t>(view, row)};
}

/// Stores `target`, and returns the rows that have none.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Mask<T> store_target(View<T, Kernel> view, std::size_t row, const Found<T>& found) {
  std::int32_t indices[lane_count<T>];
  found.store_indices(indices);
  if (std::byte* column = view.block.outputs[output_place<Kernel, "target">.slot])
    std::memcpy(column + row * sizeof(std::int32_t), indices, sizeof indices);
  return load_integers<T, std::int32_t>(indices) < 0;
}

}  // namespace volley::VOLLEY_TARGET
