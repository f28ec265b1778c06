#include "cli/input/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>

#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"

namespace volley::cli {
namespace {

using schema::Element;
using schema::Field;

/// What databases, R, Python and spreadsheets write where they have no number.
bool is_missing(std::string_view cell) {
  constexpr std::string_view keys[] = {"null",   "na",     "n/a",  "<na>", "none",  "\\n",
                                       "div/0!", "value!", "num!", "ref!", "name?", "null!"};
  return without_invisible_padding(cell).empty() ||
         std::find(std::begin(keys), std::end(keys), name_key(cell)) != std::end(keys);
}

bool is_real(const Field& field) { return field.element == Element::real && field.words.empty(); }

std::optional<double> read_word(std::string_view cell, const Field& field) {
  auto word = std::find(field.words.begin(), field.words.end(), cell);
  if (word == field.words.end()) {
    word = std::find_if(field.words.begin(), field.words.end(),
                        [&](const char* each) { return name_key(each) == name_key(cell); });
  }
  if (word == field.words.end()) return std::nullopt;
  return static_cast<double>(word - field.words.begin());
}

/// 0xFF or 0b101, as masks are written.
std::optional<double> read_bits(std::string_view cell) {
  if (cell.size() < 3 || cell[0] != '0') return std::nullopt;
  const int base = cell[1] == 'x' || cell[1] == 'X' ? 16 : cell[1] == 'b' || cell[1] == 'B' ? 2 : 0;
  if (base == 0) return std::nullopt;
  std::uint64_t bits = UINT64_MAX;  // stays so if the cell has too many
  const char* end = cell.data() + cell.size();
  if (std::from_chars(cell.data() + 2, end, bits, base).ptr != end) return std::nullopt;
  return static_cast<double>(bits);
}

Value whole_value(double number, const Field& field) {
  if (std::isnan(number)) return {0, Flaw::missing};
  if (number != std::floor(number)) return {0, Flaw::not_whole};
  if (!field.words.empty()) {
    const bool is_choice = number >= 0 && number < static_cast<double>(field.words.size());
    return is_choice ? Value{number} : Value{0, Flaw::no_such_choice};
  }
  const bool is_mask = field.element == Element::u32;
  if (number < INT32_MIN || number > (is_mask ? schema::all_bits : INT32_MAX)) {
    return {0, Flaw::too_large};
  }
  // Engines keep masks in signed integers, where -1 is every layer.
  return {is_mask && number < 0 ? number + schema::all_bits + 1 : number};
}

Value real_value(double number, std::string_view cell) {
  // Infinity means something, such as a beam, so an overflow must not become it.
  const bool overflowed = std::isinf(number) && cell.find_first_of("123456789") != cell.npos;
  return overflowed ? Value{0, Flaw::too_large} : Value{number};
}

/// An angle's number, if it ends in a mark for degrees.
std::optional<std::string_view> in_degrees(std::string_view cell, const Field& field) {
  if (!field.angle) return std::nullopt;
  cell = without_invisible_padding(cell);
  // The sign in UTF-8, the ordinal that is often typed for it, and the sign in Latin-1.
  for (const std::string_view mark : {"deg", "Deg", "DEG", "\xC2\xB0", "\xC2\xBA", "\xB0"}) {
    if (cell.ends_with(mark))
      return without_invisible_padding(cell.substr(0, cell.size() - mark.size()));
  }
  return std::nullopt;
}

double radians(double degrees) { return degrees / 180 * std::numbers::pi; }

/// A value that was worked out in double.
Value computed_value(double number, Precision precision) {
  const double largest = precision == Precision::f32 ? std::numeric_limits<float>::max()
                                                     : std::numeric_limits<double>::max();
  return std::abs(number) > largest ? Value{0, Flaw::too_large} : Value{number};
}

/// Such as 1/30, as time steps are known, or 45/2deg.
Value read_fraction(std::string_view text, const Field& field, Precision precision,
                    NumberReader& numbers) {
  const std::optional<std::string_view> degrees = in_degrees(text, field);
  const std::string_view fraction = degrees.value_or(text);
  const std::size_t slash = fraction.find('/');
  // The terms of a per-call number are rounded first, as a game's own 1.1f / 30 is.
  const Precision terms = field.width() == 0 ? precision : Precision::f64;
  const auto numerator = numbers.read(fraction.substr(0, slash), terms, {});
  const auto denominator = numbers.read(fraction.substr(slash + 1), terms, {});
  if (!numerator || !denominator || *denominator == 0 || std::isnan(*numerator / *denominator)) {
    throw BadCell{{}, concat(in_quotes(text), " is not a number or a fraction")};
  }
  const double quotient = *numerator / *denominator;
  return computed_value(degrees ? radians(quotient) : quotient, precision);
}

}  // namespace

Value read_value(std::string_view cell, const Field& field, Precision precision,
                 NumberReader& numbers, Place place) {
  if (is_real(field)) {
    if (const auto number = numbers.read(cell, precision, place)) return real_value(*number, cell);
    if (const auto degrees = in_degrees(cell, field)) {
      const auto number = numbers.read(*degrees, Precision::f64, place);
      if (number) return computed_value(radians(*number), precision);
    }
  } else {
    if (const auto word = read_word(cell, field)) return {*word};
    if (const auto bits = read_bits(cell)) return whole_value(*bits, field);
    if (const auto number = numbers.read(cell, Precision::f64, place)) {
      return whole_value(*number, field);
    }
  }
  if (is_missing(cell)) return {0, Flaw::missing};
  throw BadCell{place, concat(in_quotes(cell), " is not ",
                              field.words.empty() ? "a number" : "one of " + join(field.words))};
}

double read_argument(std::string_view text, const Field& field, Precision precision,
                     std::string_view option) {
  try {
    NumberReader numbers(DecimalMark::point);
    if (text.find(',') != text.npos) {
      throw BadCell{{}, concat(in_quotes(text), " is not one value with a decimal point")};
    }
    const bool is_fraction = is_real(field) && text.find('/') != text.npos && !is_missing(text);
    const Value value = is_fraction ? read_fraction(text, field, precision, numbers)
                                    : read_value(text, field, precision, numbers, {});
    if (value.flaw != Flaw::none) throw BadCell{{}, describe(value.flaw, field, precision)};
    return value.number;
  } catch (const BadCell& bad) {
    throw Failure(concat(option, ": ", bad.cause));
  }
}

std::string describe(Flaw flaw, const Field& field, Precision precision) {
  if (flaw == Flaw::missing) return "the value is empty or missing";
  if (flaw == Flaw::off_the_path) return "no path joins the position to the plane of --velocity-at";
  if (!field.words.empty()) return "the value must be one of " + join(field.words);
  if (flaw == Flaw::not_whole) return "the value must be a whole number";
  return concat("the value is too large for ", is_real(field) ? name_of(precision) : "32 bits");
}

}  // namespace volley::cli
