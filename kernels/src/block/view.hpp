// A solve's access to its block, by field name. Names are looked up at compile time.
#pragma once

#include "block/assert.hpp"
#include "block/block.hpp"
#include "lanes/integers.hpp"
#include "lanes/vec3.hpp"
#include "schema/field.hpp"

namespace volley::VOLLEY_TARGET {

template <class T, const schema::Kernel& Kernel>
struct View {
  const Block& block;
  std::size_t column_rows = block.column_rows;  // in a register, which no store can change
};

template <std::size_t Size>
struct Name {
  char text[Size]{};
  constexpr Name(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
  }
};

/// Where a field is. A wrong name does not compile.
struct Place {
  std::size_t slot;
  std::size_t offset;
  ColumnSet slot_bits;
  schema::Shape shape;
  schema::Element element;
};

constexpr Place place_in(const schema::Table& table, const char* name) {
  const schema::Field& field = *table.find(name);
  const std::size_t slot = table.slot(name);
  return {slot, field.offset, ((column_bit << field.width()) - 1) << slot, field.shape,
          field.element};
}

template <const schema::Kernel& Kernel, Name Field>
inline constexpr Place input_place = place_in(Kernel.inputs, Field.text);
template <const schema::Kernel& Kernel, Name Field>
inline constexpr Place output_place = place_in(Kernel.outputs, Field.text);

/// Where the columns have the vector that a solve knows as `row`.
template <class T, class BlockOrView>
VOLLEY_INLINE std::size_t column_row(const BlockOrView& block, std::size_t row) {
  VOLLEY_ASSERT(row % lane_count<T> == 0);
  return lane_count<T> == 1 || row + lane_count<T> <= block.column_rows
             ? row
             : block.column_rows - lane_count<T>;
}

/// The rows from `row` on: a Vec3 for a vector, else Lanes. Whole numbers are converted.
template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE auto load(View<T, Kernel> view, std::size_t row) {
  constexpr Place place = input_place<Kernel, Field>;
  const std::byte* const* column = view.block.inputs + place.slot;
  row = column_row<T>(view, row);
  const std::size_t at = row * sizeof(T);
  if constexpr (place.shape == schema::Shape::vector) {
    return Vec3<T>{Lanes<T>::load(column[0] + at), Lanes<T>::load(column[1] + at),
                   Lanes<T>::load(column[2] + at)};
  } else if constexpr (place.element == schema::Element::real) {
    return Lanes<T>::load(*column + at);
  } else if constexpr (place.element == schema::Element::u8) {
    return load_integers<T, std::uint8_t>(*column + row);
  } else {
    static_assert(place.element == schema::Element::i32);
    return load_integers<T, std::int32_t>(*column + row * sizeof(std::int32_t));
  }
}

/// One column of a field that has several, such as a quaternion.
template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Lanes<T> load_axis(View<T, Kernel> view, std::size_t row, std::size_t axis) {
  return Lanes<T>::load(view.block.inputs[input_place<Kernel, Field>.slot + axis] +
                        column_row<T>(view, row) * sizeof(T));
}

/// One row of a column, as it is stored.
template <Name Field, class Element, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Element load_one(View<T, Kernel> view, std::size_t row, std::size_t axis = 0) {
  Element element;
  std::memcpy(&element,
              view.block.inputs[input_place<Kernel, Field>.slot + axis] + row * sizeof element,
              sizeof element);
  return element;
}

/// A per-call option: a choice as its enumeration, or a number (or its default) rounded to T.
template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE auto option(View<T, Kernel> view) {
  constexpr schema::Field field = *Kernel.inputs.find(Field.text);
  constexpr bool is_choice = field.shape == schema::Shape::choice;
  std::conditional_t<is_choice, schema::EnumType<field.enumeration>, double> value;
  std::memcpy(&value, view.block.input_struct + field.offset, sizeof value);
  if constexpr (is_choice) {
    return value;
  } else if constexpr (field.fallback != 0) {
    return static_cast<T>(value == 0 ? field.fallback : value);
  } else {
    return static_cast<T>(value);
  }
}

/// Whether the caller set any of these inputs, rather than leaving them out.
template <Name... Fields, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE bool is_given(View<T, Kernel> view) {
  return (view.block.given_inputs & (input_place<Kernel, Fields>.slot_bits | ...)) != 0;
}

// The next two depend on how the caller laid out a field, so a short cut taken on them must give
// the same bits as the long way.

/// Whether these fields each have one value for the whole call.
template <Name... Fields, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE bool is_constant(View<T, Kernel> view) {
  return (~view.block.constant_inputs & (input_place<Kernel, Fields>.slot_bits | ...)) == 0;
}

/// Whether these fields are known to be +0 for the whole call.
template <Name... Fields, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE bool is_zero(View<T, Kernel> view) {
  return (~view.block.zero_inputs & (input_place<Kernel, Fields>.slot_bits | ...)) == 0;
}

/// Whether the caller asked for any of these outputs.
template <Name... Fields, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE bool is_wanted(View<T, Kernel> view) {
  return (view.block.wanted_outputs & (output_place<Kernel, Fields>.slot_bits | ...)) != 0;
}

/// Asks for these rows' inputs one block ahead, or for the `Share`th of `Shares` of the columns. It
/// helps a solve that reads in one pass and then computes for several, during which the hardware
/// would fetch nothing, or that reads more columns than the hardware follows. It slows the others.
template <std::size_t Share = 0, std::size_t Shares = 1, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void prefetch_next_block(View<T, Kernel> view, std::size_t row) {
  // Air comes last, and a row with air takes long enough for the hardware to keep up.
  constexpr std::size_t columns = Kernel.inputs.slot("air_drag");
  if (lane_count<T> == 1 || row * sizeof(T) % cache_line != 0) return;
  const ColumnSet constants = view.block.constant_inputs;
#pragma GCC unroll 64
  for (std::size_t slot = Share; slot < columns; slot += Shares) {
    if ((constants >> slot & 1U) != 0) continue;
    native::prefetch(reinterpret_cast<std::uintptr_t>(view.block.inputs[slot]) + row * sizeof(T) +
                     block_bytes);
  }
}

/// Asks for these rows' outputs, of a kernel in which all but `status` are real numbers.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void prefetch_outputs(View<T, Kernel> view, std::size_t row) {
  constexpr std::size_t columns = Kernel.outputs.columns();
  if (lane_count<T> == 1 || row * sizeof(T) % cache_line != 0) return;
#pragma GCC unroll 16
  for (std::size_t slot = 0; slot < columns; ++slot) {
    const std::byte* column = view.block.outputs[slot];
    if (slot != output_place<Kernel, "status">.slot && column != nullptr)
      native::prefetch(reinterpret_cast<std::uintptr_t>(column) + row * sizeof(T));
  }
}

template <class T>
VOLLEY_INLINE void store_column(std::byte* column, std::size_t row, Lanes<T> value) {
  if (column == nullptr) return;
  (value + 0).store(column + row * sizeof(T));  // adding 0 turns -0 into 0
}

/// Does nothing if the caller did not ask for the output.
template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void store(View<T, Kernel> view, std::size_t row, Lanes<T> value) {
  constexpr Place place = output_place<Kernel, Field>;
  static_assert(place.shape == schema::Shape::column && place.element != schema::Element::u8);
  std::byte* column = view.block.outputs[place.slot];
  row = column_row<T>(view, row);
  if constexpr (place.element == schema::Element::real) {
    store_column(column, row, value);
  } else if (column != nullptr) {
    store_int32(column + row * sizeof(std::int32_t), value);
  }
}

template <Name Field, class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void store(View<T, Kernel> view, std::size_t row, const Vec3<T>& value) {
  constexpr Place place = output_place<Kernel, Field>;
  static_assert(place.shape == schema::Shape::vector);
  row = column_row<T>(view, row);
  store_column(view.block.outputs[place.slot], row, value.x);
  store_column(view.block.outputs[place.slot + 1], row, value.y);
  store_column(view.block.outputs[place.slot + 2], row, value.z);
}

/// `invalid` wins. `hit` and `overlap` must exclude each other, and with neither a row is a miss.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void store_status(View<T, Kernel> view, std::size_t row, Mask<T> hit, Mask<T> overlap,
                                Mask<T> invalid) {
  static_assert(VOLLEY_HIT == 1 && VOLLEY_OVERLAP == 2 && VOLLEY_INVALID == 3);
  std::byte* column = view.block.outputs[output_place<Kernel, "status">.slot];
  row = column_row<T>(view, row);
  if (column != nullptr) store_two_bits(column + row, hit | invalid, overlap | invalid);
}

}  // namespace volley::VOLLEY_TARGET
