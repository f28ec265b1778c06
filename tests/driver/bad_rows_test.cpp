// Odd values give the contract's status, clean outputs, and no change to any other row.
#include <algorithm>
#include <cmath>
#include <span>

#include "tests/driver/fixture.hpp"

namespace volley::harness {
namespace {

bool must_be_invalid(const Rows& inputs, std::size_t row) {
  for (std::size_t slot = 0; slot < inputs.columns.size(); ++slot) {
    const Column& column = inputs.columns[slot];
    if (column.omitted) continue;
    const schema::Field& field = *column.field;
    const double value = column.get(row);
    if (!field.words.empty() && value >= static_cast<double>(field.words.size())) return true;
    if (column.is_real() && !schema::contains(field.domain, value)) return true;
    if (field.domain == schema::Domain::non_zero && column.axis == 0 &&
        std::ranges::all_of(std::span(inputs.columns).subspan(slot, field.width()),
                            [row](const Column& axis) { return axis.get(row) == 0; })) {
      return true;
    }
  }
  return false;
}

bool is_a_time_or_root(const Column& output) {
  const std::string_view name = output.field->name;
  return name == "time" || name.starts_with("root_");
}

double value_when_invalid(const Column& output) {
  const std::string_view name = output.field->name;
  if (name == "status") return VOLLEY_INVALID;
  if (name == "target") return -1;
  return is_a_time_or_root(output) ? schema::infinity : 0;
}

/// What is wrong with a row's outputs, as far as can be told without solving it.
const char* flaw_in(const Rows& inputs, const Rows& outputs, std::size_t row) {
  const auto status = static_cast<int>(outputs.column("status").get(row));
  if (status > VOLLEY_INVALID) return "no such status";
  if (status != VOLLEY_INVALID && must_be_invalid(inputs, row)) return "should be invalid";
  for (const Column& output : outputs.columns) {
    const double value = output.get(row);
    if (std::isnan(value)) return "NaN";
    if (value == 0 && std::signbit(value)) return "-0";
    if (status == VOLLEY_INVALID && value != value_when_invalid(output)) {
      return "an invalid row has values";
    }
    if (std::isinf(value) && !is_a_time_or_root(output)) return "an infinite output";
    if (output.field->name == std::string_view("time") &&
        (value < 0 || std::isinf(value) != (status == VOLLEY_MISS || status == VOLLEY_INVALID))) {
      return "the time contradicts the status";
    }
  }
  return nullptr;
}

testing::AssertionResult is_clean(const Sample& sample, const Rows& outputs) {
  for (std::size_t row = 0; row < outputs.count; ++row) {
    if (const char* flaw = flaw_in(sample.inputs, outputs, row)) {
      return testing::AssertionFailure()
             << sample.name << ": " << flaw << " for" << sample.inputs.describe(row) << "\ngives"
             << outputs.describe(row);
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace

TEST_P(EveryKernel, EachOddValueInEachField) {
  constexpr std::size_t spacing = 3;  // meets every lane, with good rows on both sides
  constexpr std::size_t rows_per_value = 4;
  for (const Sample& sample : samples) {
    const Rows answer = plain_answer(sample);
    for (std::size_t slot = 0; slot < sample.inputs.columns.size(); ++slot) {
      const Column& original = sample.inputs.columns[slot];
      if (original.omitted || (!original.is_real() && original.field->words.empty())) continue;
      const std::vector<double> values =
          original.is_real() ? odd_values(answer.real_bytes) : std::vector<double>{2, 3, 128, 255};
      const std::size_t count = values.size() * rows_per_value * spacing;
      Draw draw(sample, answer, draw_rows(count, answer.count, random));
      RowNumbers neighbours;
      for (std::size_t row = 0; row < count; ++row) {
        if (row % spacing != 0) {
          neighbours.push_back(row);
        } else {
          draw.sample.inputs.columns[slot].set(row, values[row / spacing % values.size()]);
        }
      }
      const Rows spoiled = Call(draw.sample).solve();
      ASSERT_TRUE(is_clean(draw.sample, spoiled));
      ASSERT_EQ(difference(spoiled.pick(neighbours), draw.expected.pick(neighbours)), "")
          << sample.name << ": " << original.name() << " changed a neighbour";
    }
  }
}

TEST_P(EveryKernel, ManyOddValuesAtOnce) {
  for (const Sample& sample : samples) {
    Sample spoiled = sample.pick(draw_rows(4000, sample.inputs.count, random));
    for (const double share : {1.0, 0.5, 0.25, 0.25}) spoil(spoiled.inputs, share, random);
    spoil(spoiled.targets, 0.2, random);
    const Rows expected = plain_answer(spoiled);
    ASSERT_TRUE(is_clean(spoiled, expected));
    for (const Isa isa : available_isas()) {
      Call call(spoiled, isa);
      ASSERT_TRUE(gives(call, spoiled, expected));
    }
  }
}

}  // namespace volley::harness
