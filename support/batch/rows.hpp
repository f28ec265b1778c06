// Copies between a Batch's columns and scalar_ref's structs, in any number type. A member stands
// for the field or per-call option of its own name; one that the kernel lacks is left alone.
#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

#include "scalar_ref/math/quaternion.hpp"
#include "support/batch/batch.hpp"
#include "support/batch/members.hpp"

namespace volley::support {

/// A value for each row, the default if the field is omitted. An option is repeated.
template <class T>
std::vector<double> read_column(const Columns<T>& columns, std::string_view name,
                                std::size_t axis = 0);

/// Rounds values into a column, if it exists, with -0 as 0. An option takes the first value.
template <class T>
void write_column(Columns<T>& columns, std::string_view name, std::size_t axis,
                  const std::vector<double>& values);

/// Adds and fills an input with a list of values for each axis, unless all are its default.
template <class T>
void write_input(Columns<T>& columns, std::string_view name,
                 const std::vector<std::vector<double>>& axes);

/// The same inputs and targets in another precision.
template <class T>
Batch<T> rounded_to(const Batch<double>& batch);

namespace rows_detail {

template <class Value>
void assign(Value& member, double value, std::size_t /*axis*/) {
  if constexpr (std::is_enum_v<Value>) {
    member = static_cast<Value>(static_cast<std::underlying_type_t<Value>>(value));
  } else {
    member = static_cast<Value>(value);
  }
}
template <class Number>
void assign(scalar_ref::Vec3<Number>& member, double value, std::size_t axis) {
  (axis == 0 ? member.x : axis == 1 ? member.y : member.z) = static_cast<Number>(value);
}
template <class Number>
void assign(scalar_ref::Quaternion<Number>& member, double value, std::size_t axis) {
  Number* const parts[] = {&member.x, &member.y, &member.z, &member.w};
  *parts[axis] = static_cast<Number>(value);
}

template <class Value>
double value_of(const Value& member, std::size_t /*axis*/) {
  return static_cast<double>(member);
}
template <class Number>
double value_of(const scalar_ref::Vec3<Number>& member, std::size_t axis) {
  return static_cast<double>(axis == 0 ? member.x : axis == 1 ? member.y : member.z);
}
template <class Number>
double value_of(const scalar_ref::Quaternion<Number>& member, std::size_t axis) {
  return axis == 3 ? static_cast<double>(member.w) : value_of(member.vector(), axis);
}

template <class Value>
inline constexpr std::size_t width = 1;
template <class Number>
inline constexpr std::size_t width<scalar_ref::Quaternion<Number>> = 4;
template <class Number>
inline constexpr std::size_t width<scalar_ref::Vec3<Number>> = 3;

template <class Struct, class Value, class Owner>
std::vector<std::vector<double>> axes_of(const std::vector<Struct>& rows, Value Owner::*member) {
  std::vector<std::vector<double>> axes(width<Value>, std::vector<double>(rows.size()));
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (std::size_t i = 0; i < rows.size(); ++i) axes[axis][i] = value_of(rows[i].*member, axis);
  }
  return axes;
}

}  // namespace rows_detail

template <class Struct, class T>
std::vector<Struct> read_rows(const Columns<T>& columns) {
  std::vector<Struct> rows(columns.rows());
  each_member<Struct>([&]<class Value, class Owner>(const char* name, Value Owner::*member) {
    if (columns.table().find(name) == nullptr) return;
    for (std::size_t axis = 0; axis < rows_detail::width<Value>; ++axis) {
      const std::vector<double> values = read_column(columns, name, axis);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        rows_detail::assign(rows[i].*member, values[i], axis);
      }
    }
  });
  return rows;
}

/// An optional field that has its default in every row stays omitted, as a caller would leave it.
template <class Struct, class T>
void write_inputs(const std::vector<Struct>& rows, Columns<T>& inputs) {
  each_member<Struct>([&](const char* name, auto member) {
    if (inputs.table().find(name) == nullptr) return;
    write_input(inputs, name, rows_detail::axes_of(rows, member));
  });
}

/// Fills the outputs that have been added; if none has, all.
template <class Struct, class T>
void write_outputs(const std::vector<Struct>& answers, Columns<T>& outputs) {
  bool any = false;
  for (const schema::Field& field : outputs.table()) any = any || outputs.has(field.name);
  each_member<Struct>([&](const char* name, auto member) {
    if (outputs.table().find(name) == nullptr) return;
    if (!any) outputs.add(name);
    const auto axes = rows_detail::axes_of(answers, member);
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      write_column(outputs, name, axis, axes[axis]);
    }
  });
}

}  // namespace volley::support
