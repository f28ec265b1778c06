// A cell's text as the value of an input: a real number, an index, a mask or a word.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/csv/numbers.hpp"
#include "schema/field.hpp"

namespace volley::cli {

/// Why a cell that was understood still gives no value. Its row is invalid.
enum class Flaw : std::uint8_t {
  none,
  missing,
  too_large,
  not_whole,
  no_such_choice,
  off_the_path
};

struct Value {
  double number{};  // exact in the field's type; 0 with a flaw
  Flaw flaw{};
};

/// Throws BadCell for text that is not understood.
Value read_value(std::string_view cell, const schema::Field& field, Precision precision,
                 NumberReader& numbers, Place place);

/// For a value on the command line, where a flaw too is a Failure, and a real number may be a
/// fraction. `option` names it in messages.
double read_argument(std::string_view text, const schema::Field& field, Precision precision,
                     std::string_view option);

std::string describe(Flaw flaw, const schema::Field& field, Precision precision);

}  // namespace volley::cli
