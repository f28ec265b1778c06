#include "tests/worst_rows/step_counts.hpp"

#include "block/step_count.hpp"
#include "solve/ballistic/advancement.hpp"
#include "solve/solves.hpp"
#include "support/workloads/lone_row.hpp"

namespace volley::worst {
namespace {

template <class T>
void advance_lob(const Block& block) {
  counted::lob::Answers<T> answers;
  answers.store(0, {Status::invalid, 0, counted::Vec3<T>::zero()});
  counted::lob::advance_conservatively(counted::lob::Rows<T>{block}, answers);
}

}  // namespace

template <class T>
int steps_taken(const support::Batch<T>& batch, std::size_t row) {
  static_assert(counted::lane_count<T> == 1);
  const std::vector<std::uint64_t> options = batch.inputs.c_struct();
  Block block{};
  block.rows = block.real_rows = block.column_rows = 1;
  block.input_struct = reinterpret_cast<const std::byte*>(options.data());
  support::Columns<T> columns(batch.inputs.table(), 1);
  support::LoneRow::from(batch.inputs, row).copy_into(columns);
  std::size_t slot = 0;
  for (const schema::Field& field : batch.inputs.table()) {
    if (field.width() > 0) columns.add(field.name);
    for (std::size_t axis = 0; axis < field.width(); ++axis, ++slot) {
      block.inputs[slot] = columns.data(slot);
    }
  }
  counted::steps_counted = 0;
  if (&batch.kernel() == &schema::ballistic) {
    advance_lob<T>(block);
  } else if (&batch.kernel() == &schema::bat_ball) {
    counted::solve_bat_ball<T>(block);
  } else {
    counted::solve_paddle_ball<T>(block);
  }
  return counted::steps_counted;
}

template int steps_taken(const support::Batch<float>&, std::size_t);
template int steps_taken(const support::Batch<double>&, std::size_t);

}  // namespace volley::worst
