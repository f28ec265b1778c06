#include "batch/columns.hpp"

namespace volley::batch {
namespace {

std::size_t slot_of(ColumnSet columns) {
  return static_cast<std::size_t>(std::countr_zero(columns));
}

/// Lets the solve read the column `other` in place of the column `slot`.
void replace(std::size_t slot, std::size_t other, Sources& sources, Block& block) {
  const ColumnSet bit = column_bit << slot;
  sources.replaced_inputs |= bit;
  sources.replacements[slot] = static_cast<std::uint8_t>(other);
  for (ColumnSet* columns : {&block.constant_inputs, &block.zero_inputs})
    *columns = (*columns & ~bit) | (*columns >> other & 1U) << slot;
}

}  // namespace

void count_targets(const schema::Table& inputs, const std::byte* c_struct, Sources& sources) {
  const volley_column* first_array = nullptr;
  std::size_t slot = 0;
  for (const schema::Field& field : inputs) {
    if (field.role == schema::Role::target_index) sources.index_input = column_bit << slot;
    for (std::size_t axis = 0;
         field.role == schema::Role::target && first_array == nullptr && axis < field.width();
         ++axis) {
      const volley_column& column = (&column_at(c_struct, field.offset))[axis];
      if (column.kind >= VOLLEY_ARRAY_F32) first_array = &column;
    }
    slot += field.width();
  }
  sources.target_count = first_array != nullptr ? static_cast<std::size_t>(first_array->length) : 1;
}

void replace_inputs(const ColumnRules& rules, Sources& sources, Block& block) {
  const ColumnSet given = block.given_inputs;
  for (ColumnSet slots = rules.stood_in_for & ~given; slots != 0; slots &= slots - 1)
    replace(slot_of(slots), slot_of(slots) - 1, sources, block);
  // A 2D call stays 2D: of a spin only z counts, and the rest reads as some vector's unset z.
  if ((given & rules.vector_zs) != 0) return;
  for (ColumnSet slots = rules.axial_xys & given; slots != 0; slots &= slots - 1)
    replace(slot_of(slots), slot_of(rules.vector_zs & rules.zero_defaults), sources, block);
}

}  // namespace volley::batch
