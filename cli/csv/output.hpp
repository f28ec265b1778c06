// Cells of the results.
#pragma once

#include <string>
#include <string_view>

#include "cli/precision.hpp"
#include "schema/field.hpp"

namespace volley::cli {

/// With the fewest digits that read back to its bits.
void append_real(double value, Precision precision, std::string& text);

/// A word, a whole number or a real one, as the field is.
void append_value(double value, const schema::Field& field, Precision precision, std::string& text);

/// A user's text: quoted if need be, and kept from running as a spreadsheet's formula.
void append_text(std::string_view cell, std::string& text);

}  // namespace volley::cli
