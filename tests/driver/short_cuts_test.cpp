// Solves skip work for single values, omitted inputs and unwanted outputs. No bit may show it.
#include "tests/driver/fixture.hpp"

namespace volley::harness {
namespace {

constexpr std::size_t some_rows = 70;

/// Each field alone, all but each, all, and random choices: as masks over the table's fields.
std::vector<std::uint64_t> field_subsets(const schema::Table& table, support::Random& random) {
  std::vector<std::uint64_t> subsets = {~std::uint64_t{0}};
  for (std::size_t field = 0; field < table.fields.size(); ++field) {
    const std::uint64_t alone = std::uint64_t{1} << field;
    subsets.insert(subsets.end(), {alone, ~alone, random.bits(), random.bits()});
  }
  return subsets;
}

bool is_in(std::uint64_t subset, const Rows& rows, const Column& column) {
  return (subset >> (column.field - rows.table->begin()) & 1U) != 0;
}

void omit(Rows& inputs, Column& column) {
  column.omitted = true;
  if (column.field->fallback_field != nullptr) {
    column.bytes = inputs.column(column.field->fallback_field).bytes;
  } else {
    column.fill(column.field->fallback);
  }
}

/// An input that needs an omitted one would make a bad call.
void omit_what_lacks_its_partner(Sample& sample) {
  for (const schema::Rule& rule : sample.kernel().rules) {
    if (rule.check == schema::Check::needs && sample.inputs.column(rule.other->name).omitted)
      omit(sample.inputs, sample.inputs.column(rule.field->name));
  }
}

/// The answer when omitted inputs are passed as arrays of their defaults.
Rows explicit_answer(Sample sample) {
  give_defaults(sample.kernel(), sample.inputs);
  return plain_answer(sample);
}

Sample some_of(const Sample& sample, support::Random& random) {
  return sample.pick(draw_rows(some_rows, sample.inputs.count, random));
}

}  // namespace

TEST_P(EveryKernel, OmittedInputsAreTheirDefaults) {
  for (const Sample& sample : samples) {
    for (const std::uint64_t subset : field_subsets(kernel().inputs, random)) {
      Sample sparse = some_of(sample, random);
      for (Column& column : sparse.inputs.columns) {
        if (!column.field->required && is_in(subset, sparse.inputs, column)) {
          omit(sparse.inputs, column);
        }
      }
      omit_what_lacks_its_partner(sparse);
      const Rows expected = explicit_answer(sparse);
      for (const Isa isa : available_isas()) {
        Call call(sparse, isa);
        ASSERT_TRUE(gives(call, sparse, expected));
      }
    }
  }
}

TEST_P(EveryKernel, OneValueIsAnArrayOfIt) {
  for (const Sample& sample : samples) {
    for (const std::uint64_t subset : field_subsets(kernel().inputs, random)) {
      Sample repeated = some_of(sample, random);
      RowNumbers slots;
      for (std::size_t slot = 0; slot < repeated.inputs.columns.size(); ++slot) {
        Column& column = repeated.inputs.columns[slot];
        if (column.omitted || !is_in(subset, repeated.inputs, column)) continue;
        column.fill(column.is_real() && random.chance(0.1) ? 0.0 * random.sign() : column.get(0));
        slots.push_back(slot);
      }
      const Rows expected = plain_answer(repeated);
      Call with_values(repeated);
      Call with_zero_strides(repeated);
      for (const std::size_t slot : slots) {
        with_values.inputs.column(slot) = volley_value(repeated.inputs.columns[slot].get(0));
        with_zero_strides.inputs.column(slot).stride = 0;
      }
      ASSERT_TRUE(gives(with_values, repeated, expected)) << "fields " << subset;
      ASSERT_TRUE(gives(with_zero_strides, repeated, expected)) << "fields " << subset;
    }
  }
}

TEST_P(EveryKernel, TwoDimensionsReadZeroAndLeaveZAlone) {
  const auto is_flat = [](const Column& column) {
    return (column.field->flat_axes() >> column.axis & 1U) != 0;
  };
  for (const Sample& sample : samples) {
    Sample flat = sample;
    for (Column& column : flat.inputs.columns) {
      if (!is_flat(column)) omit(flat.inputs, column);
    }
    Rows expected = explicit_answer(flat);
    for (const Layout& layout : {contiguous, packed_vectors}) {
      Call call(flat, Isa::automatic, layout);
      for (std::size_t slot = 0; slot < expected.columns.size(); ++slot) {
        if (is_flat(expected.columns[slot])) continue;
        call.outputs.column(slot) = {};
        expected.columns[slot].blank(0, expected.count);
      }
      ASSERT_TRUE(gives(call, flat, expected)) << layout.name;
    }
  }
}

TEST_P(EveryKernel, EverySubsetOfOutputs) {
  for (const Sample& sample : samples) {
    const Rows answer = plain_answer(sample);
    for (std::uint64_t subset = 0; subset < 1U << kernel().outputs.fields.size(); ++subset) {
      Draw draw(sample, answer, draw_rows(some_rows, answer.count, random));
      Call call(draw.sample);
      for (std::size_t slot = 0; slot < answer.columns.size(); ++slot) {
        if (is_in(subset, answer, answer.columns[slot])) continue;
        call.outputs.column(slot) = {};
        draw.expected.columns[slot].blank(0, some_rows);
      }
      ASSERT_TRUE(draw.is_solved_by(call)) << "fields " << subset;
    }
  }
}

}  // namespace volley::harness
