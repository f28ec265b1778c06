// The fields of air, and the split of a block into rows with air and rows without.
#pragma once

#include "block/flight_fields.hpp"
#include "block/parts.hpp"
#include "block/table.hpp"
#include "lanes/bit_sets.hpp"
#include "math/air_law.hpp"

namespace volley::VOLLEY_TARGET {

/// A flight in air has so much state that a solve takes only part of a block at a time: a slice.
/// One that flies each row once has room for a wide slice, whose vectors overlap their waits
/// better.
template <class T>
inline constexpr std::size_t slice_rows = block_rows<T> * 3 / 8;
template <class T, class Item>
using SliceTable = Table<T, Item, slice_rows<T>>;
template <class T>
inline constexpr std::size_t wide_slice_rows = block_rows<T> / 2;
template <class T, class Item>
using WideSliceTable = Table<T, Item, wide_slice_rows<T>>;

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Mask<T> has_valid_air(View<T, Kernel> view, std::size_t row) {
  constexpr Range<T> range{0, flight_sizes<T>.high};
  return range.holds(load<"air_drag">(view, row)) & range.holds(load<"spin_drag">(view, row)) &
         range.holds(load<"magnus">(view, row)) &
         range.holds(load<"magnus_saturation">(view, row)) &
         range.holds(sum_of_magnitudes(load<"wind">(view, row)) +
                     sum_of_magnitudes(load<"spin">(view, row)));
}

/// For a row whose air is valid.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Mask<T> has_air(View<T, Kernel> view, std::size_t row) {
  return load<"air_drag">(view, row) + load<"spin_drag">(view, row) + load<"magnus">(view, row) > 0;
}

/// The rows that the closed form answers. Bad air is for the other solve to refuse.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Mask<T> has_no_air(View<T, Kernel> view, std::size_t row) {
  const Mask<T> is_vacuum = (load<"air_drag">(view, row) == 0) &
                            (load<"spin_drag">(view, row) == 0) & (load<"magnus">(view, row) == 0);
  if (!any(is_vacuum)) return is_vacuum;
  const Lanes<T> saturation = load<"magnus_saturation">(view, row);
  return is_vacuum & (saturation >= 0) & is_finite(saturation) &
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
          max(load<"magnus_saturation">(view, row) * spin_rate, smallest_normal<T>)};
}

namespace air_detail {

template <class T, const schema::Kernel& Kernel>
struct Slices {
  static constexpr std::size_t inputs = Kernel.inputs.columns();
  static constexpr std::size_t outputs = Kernel.outputs.columns();
  static constexpr const auto& input_sizes = input_element_sizes<T, Kernel>;
  static constexpr const auto& output_sizes = output_element_sizes<T, Kernel>;

  /// Asks for the rows that follow the slice. A flight reads its rows in a burst and then
  /// computes for long, so the hardware sees no stream to follow.
  VOLLEY_INLINE static void fetch_next(const Block& slice) {
    const auto fetch = [&](const std::byte* column, std::size_t size) VOLLEY_INLINE_LAMBDA {
      const std::uintptr_t next = reinterpret_cast<std::uintptr_t>(column) + slice.rows * size;
#pragma GCC unroll 4
      for (std::size_t at = 0; at < wide_slice_rows<T> * sizeof(T); at += cache_line)
        native::prefetch(next + at);
    };
    constexpr ColumnSet all_inputs = (column_bit << inputs) - 1;
    for (ColumnSet slots = all_inputs & ~slice.constant_inputs; slots != 0; slots &= slots - 1)
      fetch(slice.inputs[lowest_bit(slots)], input_sizes.of[lowest_bit(slots)]);
    for (ColumnSet slots = slice.wanted_outputs; slots != 0; slots &= slots - 1)
      fetch(slice.outputs[lowest_bit(slots)], output_sizes.of[lowest_bit(slots)]);
  }

  /// Solves the rows whose bits are set, and moves past the slice. To spare the stack, it solves a
  /// cache line of rows at a time, and keeps the outputs that it must not replace aside meanwhile.
  VOLLEY_NOINLINE static void solve_some(Block& slice, std::uint64_t chosen, Solve* solve) {
    constexpr std::size_t piece_rows = cache_line / sizeof(T);
    std::byte kept[outputs][cache_line];
    for (std::size_t left = slice.rows; left > 0; left -= slice.rows, chosen >>= piece_rows) {
      slice.real_rows = slice.rows = left < piece_rows ? left : piece_rows;
      const auto each_other_cell = [&](auto visit) {
        for (std::size_t slot = 0; slot < outputs; ++slot) {
          const std::size_t size = output_sizes.of[slot];
          for (std::size_t row = 0; row < slice.rows && slice.outputs[slot] != nullptr; ++row) {
            if ((chosen >> row & 1U) != 0) continue;
            const std::size_t lane = row % lane_count<T>;
            visit(slice.outputs[slot] + (column_row<T>(slice, row - lane) + lane) * size,
                  kept[slot] + row * size, size);
          }
        }
      };
      if ((chosen & ((1U << piece_rows) - 1)) != 0) {
        each_other_cell([](std::byte* cell, std::byte* copy, std::size_t size) {
          copy_cell(copy, cell, size);
        });
        solve(slice);
        each_other_cell([](std::byte* cell, std::byte* copy, std::size_t size) {
          copy_cell(cell, copy, size);
        });
      }
      skip_rows<T, Kernel>(slice, slice.rows);
    }
  }

  VOLLEY_INLINE static void copy_cell(std::byte* to, const std::byte* from, std::size_t size) {
    size == 1 ? std::memcpy(to, from, 1) : std::memcpy(to, from, sizeof(T));
  }

  template <class IsClosedForm>
  VOLLEY_NOINLINE static void solve(const Block& block, Solve* closed_form, Solve* in_air,
                                    std::size_t most_rows, IsClosedForm is_closed_form) {
    static_assert(slice_rows<T> <= wide_slice_rows<T> && wide_slice_rows<T> <= 64);
    Block slice = block;
    for (std::size_t first = 0; first < block.rows; first += most_rows) {
      const std::size_t left = block.rows - first;
      slice.real_rows = slice.rows = left < most_rows ? left : most_rows;
      std::uint64_t closed = 0;
      for (std::size_t row = 0; row < slice.rows; row += lane_count<T>)
        closed |= std::uint64_t{bits(is_closed_form(View<T, Kernel>{slice}, row))} << row;
      const bool has_any_air = closed != ~std::uint64_t{0} >> (64 - slice.rows);
      if (lane_count<T> != 1 && slice.rows == most_rows) fetch_next(slice);
      (has_any_air ? in_air : closed_form)(slice);
      if (has_any_air && closed != 0) {
        solve_some(slice, closed, closed_form);
      } else if (left > most_rows) {
        skip_rows<T, Kernel>(slice, slice.rows);
      }
    }
  }
};

struct HasNoAir {
  template <class T, const schema::Kernel& Kernel>
  VOLLEY_INLINE Mask<T> operator()(View<T, Kernel> view, std::size_t row) const {
    return has_no_air(view, row);
  }
};

template <class T, const schema::Kernel& Kernel, class Rule>
VOLLEY_NOINLINE bool holds_for_all(View<T, Kernel> view, Rule rule) {
  for (std::size_t row = 0; row < view.block.rows; row += lane_count<T>) {
    if (!all(rule(view, row))) return false;
  }
  return true;
}

}  // namespace air_detail

/// Gives each row the solve for its medium. `in_air` gets at most `most_rows` rows at a time, and
/// may store anything for those that `is_closed_form`, which must take in all rows without air.
template <class T, const schema::Kernel& Kernel, class IsClosedForm = air_detail::HasNoAir>
VOLLEY_INLINE void solve_by_medium(View<T, Kernel> view, Solve* closed_form, Solve* in_air,
                                   std::size_t most_rows = slice_rows<T>,
                                   IsClosedForm is_closed_form = {}) {
  if (is_zero<"air_drag", "spin_drag", "magnus", "magnus_saturation", "wind", "spin">(view) ||
      air_detail::holds_for_all(view, is_closed_form)) {
    return closed_form(view.block);
  }
  air_detail::Slices<T, Kernel>::solve(view.block, closed_form, in_air, most_rows, is_closed_form);
}

}  // namespace volley::VOLLEY_TARGET
