#include "tests/worst_rows/step_counts.hpp"

#include "solve/impact/advancement.hpp"
#include "solve/solves.hpp"

namespace volley::worst {

template <class T>
int steps_taken(const support::Batch<T>& batch, std::size_t row) {
  static_assert(counted::lane_count<T> == 1);
  const std::vector<std::uint64_t> options = batch.inputs.c_struct();
  Block block{};
  block.rows = block.real_rows = 1;
  block.input_struct = reinterpret_cast<const std::byte*>(options.data());
  T values[max_input_columns];
  std::size_t slot = 0;
  for (const schema::Field& field : batch.inputs.table()) {
    for (std::size_t axis = 0; axis < field.width(); ++axis, ++slot) {
      values[slot] = static_cast<T>(batch.inputs.get(field.name, row, axis));
      block.inputs[slot] = reinterpret_cast<const std::byte*>(values + slot);
    }
  }
  counted::steps_counted = 0;
  &batch.kernel() == &schema::bat_ball ? counted::solve_bat_ball<T>(block)
                                       : counted::solve_paddle_ball<T>(block);
  return counted::steps_counted;
}

template int steps_taken(const support::Batch<float>&, std::size_t);
template int steps_taken(const support::Batch<double>&, std::size_t);

}  // namespace volley::worst
