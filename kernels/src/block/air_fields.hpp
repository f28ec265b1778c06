// The fields of air, and the split of a block into rows with air and rows without.
#pragma once

#include "block/flight_fields.hpp"
#include "block/table.hpp"
#include "math/air_law.hpp"

namespace volley::VOLLEY_TARGET {

/// A flight in air has so much state that a solve takes half a block at a time.
template <class T>
inline constexpr std::size_t slice_rows = block_rows<T> / 2;
template <class T, class Item>
using SliceTable = Table<T, Item, slice_rows<T>>;

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Mask<T> has_valid_air(View<T, Kernel> view, std::size_t row) {
  constexpr Range<T> range{0, flight_sizes<T>.high};
  return range.holds(load<"air_drag">(view, row)) & range.holds(load<"spin_drag">(view, row)) &
         range.holds(load<"magnus">(view, row)) &
         range.holds(load<"magnus_saturation">(view, row)) &
         range.holds(sum_of_magnitudes(load<"wind">(view, row)) +
                     sum_of_magnitudes(load<"spin">(view, row)));
}

/// The rows that the closed form answers. Bad air is for the other solve to refuse.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Mask<T> has_no_air(View<T, Kernel> view, std::size_t row) {
  const Lanes<T> saturation = load<"magnus_saturation">(view, row);
  return (load<"air_drag">(view, row) == 0) & (load<"spin_drag">(view, row) == 0) &
         (load<"magnus">(view, row) == 0) & (saturation >= 0) & is_finite(saturation) &
         is_finite(load<"wind">(view, row)) & is_finite(load<"spin">(view, row));
}

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE AirTerms air_terms_of(View<T, Kernel> view) {
  return {!is_zero<"drag">(view), !is_zero<"wind">(view),
          !is_zero<"magnus">(view) && !is_zero<"spin">(view)};
}

/// `drag` is the row's own, or NaN if the row's air, gravity or drag is not valid.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE AirLaw<T> load_air_law(View<T, Kernel> view, std::size_t row) {
  const Vec3<T> gravity = load<"gravity">(view, row);
  const Vec3<T> spin = load<"spin">(view, row);
  const Lanes<T> spin_rate = length(spin);
  const Lanes<T> drag = load<"drag">(view, row);
  const Mask<T> valid = has_valid_air(view, row) & is_valid_drag(drag) &
                        (sum_of_magnitudes(gravity) <= flight_sizes<T>.high);
  return {gravity,
          load<"wind">(view, row),
          spin * load<"magnus">(view, row),
          select(valid, drag, not_a_number<T>),
          load<"air_drag">(view, row),
          load<"spin_drag">(view, row) * spin_rate,
          load<"magnus_saturation">(view, row) * spin_rate};
}

namespace air_detail {

/// The bytes in an element of each of a table's columns.
template <std::size_t Columns>
struct ElementSizes {
  std::uint8_t of[Columns]{};

  constexpr ElementSizes(const schema::Table& table, std::size_t real_bytes) {
    std::size_t slot = 0;
    for (const schema::Field& field : table) {
      for (std::size_t axis = 0; axis < field.width(); ++axis)
        of[slot++] = static_cast<std::uint8_t>(schema::element_bytes(field.element, real_bytes));
    }
  }
};

template <class T, const schema::Kernel& Kernel>
struct Slices {
  static constexpr std::size_t inputs = Kernel.inputs.columns();
  static constexpr std::size_t outputs = Kernel.outputs.columns();
  static constexpr ElementSizes<inputs> input_sizes{Kernel.inputs, sizeof(T)};
  static constexpr ElementSizes<outputs> output_sizes{Kernel.outputs, sizeof(T)};

  /// Moves every column on by a slice.
  static void advance(Block& slice) {
    for (std::size_t slot = 0; slot < inputs; ++slot)
      slice.inputs[slot] += slice_rows<T> * input_sizes.of[slot];
    for (std::size_t slot = 0; slot < outputs; ++slot) {
      if (slice.outputs[slot] != nullptr)
        slice.outputs[slot] += slice_rows<T> * output_sizes.of[slot];
    }
  }

  /// Replaces the outputs of the rows whose bits are set.
  VOLLEY_NOINLINE static void solve_some(const Block& slice, std::uint64_t rows, Solve* solve) {
    alignas(64) std::byte columns[outputs][slice_rows<T> * sizeof(T)];
    Block aside = slice;
    for (std::size_t slot = 0; slot < outputs; ++slot) {
      if (slice.outputs[slot] != nullptr) aside.outputs[slot] = columns[slot];
    }
    solve(aside);
    for (std::size_t slot = 0; slot < outputs; ++slot) {
      if (slice.outputs[slot] == nullptr) continue;
      for (std::size_t row = 0; row < slice.rows; ++row) {
        if ((rows >> row & 1U) == 0) continue;
        if (output_sizes.of[slot] == 1) {
          slice.outputs[slot][row] = columns[slot][row];
        } else {
          std::memcpy(slice.outputs[slot] + row * sizeof(T), columns[slot] + row * sizeof(T),
                      sizeof(T));
        }
      }
    }
  }

  VOLLEY_NOINLINE static void solve(const Block& block, Solve* closed_form, Solve* in_air) {
    static_assert(slice_rows<T> <= 64);
    Block slice = block;
    for (std::size_t left = block.rows; true; left -= slice.rows, advance(slice)) {
      slice.real_rows = slice.rows = left < slice_rows<T> ? left : slice_rows<T>;
      std::uint64_t without_air = 0;
      for (std::size_t row = 0; row < slice.rows; row += lane_count<T>)
        without_air |= std::uint64_t{bits(has_no_air(View<T, Kernel>{slice}, row))} << row;
      if (without_air == ~std::uint64_t{0} >> (64 - slice.rows)) {
        closed_form(slice);
      } else {
        in_air(slice);
        if (without_air != 0) solve_some(slice, without_air, closed_form);
      }
      if (left == slice.rows) return;
    }
  }
};

template <class T, const schema::Kernel& Kernel>
VOLLEY_NOINLINE bool has_air(View<T, Kernel> view) {
  for (std::size_t row = 0; row < view.block.rows; row += lane_count<T>) {
    if (!all(has_no_air(view, row))) return true;
  }
  return false;
}

}  // namespace air_detail

/// Gives each row the solve for its medium. `in_air` gets at most `slice_rows` rows at a time, and
/// may store anything for those without air.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void solve_by_medium(View<T, Kernel> view, Solve* closed_form, Solve* in_air) {
  if (is_zero<"air_drag", "spin_drag", "magnus", "magnus_saturation", "wind", "spin">(view) ||
      !air_detail::has_air(view)) {
    return closed_form(view.block);
  }
  air_detail::Slices<T, Kernel>::solve(view.block, closed_form, in_air);
}

}  // namespace volley::VOLLEY_TARGET
