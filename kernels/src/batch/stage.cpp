#include "batch/stage.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace volley::batch {
namespace {

alignas(64) constexpr std::byte zeros[block_bytes]{};

/// Calls `work` with the element size as a constant, so that each memcpy is one move.
template <class Work>
void with_size(std::size_t element_bytes, Work work) {
  if (element_bytes == 4) return work(std::integral_constant<std::size_t, 4>{});
  if (element_bytes == 8) return work(std::integral_constant<std::size_t, 8>{});
  work(std::integral_constant<std::size_t, 1>{});
}

void copy_strided(std::byte* to, std::ptrdiff_t to_stride, const std::byte* from,
                  std::ptrdiff_t from_stride, std::size_t element_bytes, std::size_t rows) {
  with_size(element_bytes, [=](auto size) {
#pragma GCC unroll 8
    for (std::ptrdiff_t row = 0; row < static_cast<std::ptrdiff_t>(rows); ++row) {
      std::memcpy(to + row * to_stride, from + row * from_stride, size);
    }
  });
}

/// Copies rows `from` to `block.real_rows` of the block, then repeats the last as padding.
void gather(std::byte* column, const Array& array, const Block& block, std::size_t from) {
  const std::size_t size = array.element_bytes;
  const auto step = static_cast<std::ptrdiff_t>(size);
  if (from < block.real_rows) {
    copy_strided(column + from * size, step, array.at(block.first_row + from), array.stride, size,
                 block.real_rows - from);
  }
  if (block.real_rows < block.rows) {
    copy_strided(column + block.real_rows * size, step,
                 array.at(block.first_row + block.real_rows - 1), 0, size,
                 block.rows - block.real_rows);
  }
}

}  // namespace

// The buffers are left unset on purpose: a one-row call should not pay for 48 KiB.
Stage::Stage(const Plan& plan, Solve* solve, void* context) : plan_(plan), solve_(solve) {
  block_.given_inputs = plan.given_inputs;
  block_.constant_inputs = plan.constant_inputs;
  block_.zero_inputs = plan.zero_inputs;
  block_.wanted_outputs = plan.wanted_outputs;
  block_.input_struct = plan.input_struct;
  block_.context = context;
  std::fill(std::begin(block_.outputs), std::end(block_.outputs), nullptr);

  const std::size_t rows = plan.end_row - plan.first_row;
  const std::size_t lanes = plan.entry_points->lane_count;
  const std::size_t filled_bytes = std::min(rows + lanes - 1, block_bytes) * plan.real_bytes;
  for_each_slot(plan.zero_inputs, [&](std::size_t slot) { block_.inputs[slot] = zeros; });
  for_each_slot(plan.constant_inputs & ~plan.zero_inputs, [&](std::size_t slot) {
    std::uint64_t line[cache_line / sizeof(std::uint64_t)];
    std::fill(std::begin(line), std::end(line), plan.values[slot]);
    for (std::size_t at = 0; at < std::min(filled_bytes, block_bytes); at += cache_line) {
      std::memcpy(inputs_[slot] + at, line, cache_line);
    }
    block_.inputs[slot] = inputs_[slot];
  });
  if (plan.has_index) {
    block_.constant_inputs &= ~(column_bit << plan.index_slot);
    block_.zero_inputs &= ~(column_bit << plan.index_slot);
  }

  copied_outputs_ = plan.in_place_outputs;
  if (rows == 1) return;  // one element is contiguous at any stride
  for_each_slot(plan.array_inputs & ~plan.indexed_inputs, [&](std::size_t slot) {
    if (!plan.inputs[slot].is_contiguous()) strided_inputs_ |= column_bit << slot;
  });
  for_each_slot(plan.wanted_outputs, [&](std::size_t slot) {
    if (!plan.outputs[slot].is_contiguous()) copied_outputs_ |= column_bit << slot;
  });
  if (lanes == 1) return;
  continued_inputs_ = find_continuations(plan.inputs, strided_inputs_);
  continued_outputs_ = find_continuations(plan.outputs, copied_outputs_);
}

void Stage::run(std::size_t first_row, std::size_t end_row) {
  const std::size_t full_block =
      plan_.real_bytes == sizeof(float) ? block_rows<float> : block_rows<double>;
  const std::size_t tail = (end_row - first_row) & (plan_.entry_points->lane_count - 1);
  for (std::size_t row = first_row; row < end_row - tail; row += full_block) {
    run_block(row, std::min(full_block, end_row - tail - row));
  }
  if (tail > 0) run_block(end_row - tail, tail);
}

void Stage::run_block(std::size_t first_row, std::size_t real_rows) {
  block_.first_row = first_row;
  block_.real_rows = real_rows;
  block_.rows = std::max(real_rows, plan_.entry_points->lane_count);
  const bool padded = block_.rows > real_rows;

  const ColumnSet arrays = plan_.array_inputs & ~plan_.indexed_inputs;
  const ColumnSet copied_inputs = padded ? arrays : strided_inputs_;
  for_each_slot(arrays & ~copied_inputs,
                [&](std::size_t slot) { block_.inputs[slot] = plan_.inputs[slot].at(first_row); });
  if (copied_inputs != 0) gather_inputs(copied_inputs);
  if (plan_.has_index) gather_targets();

  const ColumnSet copied_outputs = padded ? plan_.wanted_outputs : copied_outputs_;
  for_each_slot(plan_.wanted_outputs & ~copied_outputs, [&](std::size_t slot) {
    block_.outputs[slot] = plan_.outputs[slot].at(first_row);
  });
  for_each_slot(copied_outputs, [&](std::size_t slot) { block_.outputs[slot] = outputs_[slot]; });

  solve_(block_);

  if (copied_outputs != 0) scatter_outputs(copied_outputs);
}

ColumnSet Stage::find_continuations(const Array* arrays, ColumnSet slots) const {
  ColumnSet continuations = 0;
  for_each_slot(slots & slots << 1U, [&](std::size_t slot) {
    const Array& before = arrays[slot - 1];
    const Array& array = arrays[slot];
    const std::size_t size = plan_.real_bytes;
    if (before.element_bytes == size && array.element_bytes == size &&
        array.stride == before.stride && array.first == before.first + size)
      continuations |= column_bit << slot;
  });
  return continuations;
}

std::size_t Stage::run_length(ColumnSet continuations, std::size_t slot,
                              std::ptrdiff_t stride) const {
  const auto following = static_cast<std::size_t>(std::countr_one(continuations >> slot >> 1U));
  if (following == 2 && stride == static_cast<std::ptrdiff_t>(3 * plan_.real_bytes)) return 3;
  return std::min<std::size_t>(1 + following, plan_.real_bytes == sizeof(float)
                                                  ? run_bytes / sizeof(float)
                                                  : run_bytes / sizeof(double));
}

void Stage::gather_inputs(ColumnSet slots) {
  // A run is read a little past its fields. Up to this stride, those bytes lie on a page that holds
  // part of this row or the next, and three more rows reach past them.
  constexpr std::ptrdiff_t smallest_page = 4096;
  constexpr std::size_t rows_to_spare = 3;
  const EntryPoints& isa = *plan_.entry_points;
  while (slots != 0) {
    const auto slot = static_cast<std::size_t>(std::countr_zero(slots));
    const Array& array = plan_.inputs[slot];
    const std::size_t fields = run_length(continued_inputs_, slot, array.stride);
    std::size_t done = 0;
    if (isa.transposes->read_run != nullptr && array.element_bytes == plan_.real_bytes &&
        array.stride >= static_cast<std::ptrdiff_t>(plan_.real_bytes) &&
        array.stride <= smallest_page) {
      const std::size_t spare = fields * plan_.real_bytes == run_bytes ? 0 : rows_to_spare;
      const std::size_t rest = array.length - block_.first_row;
      done = std::min(block_.real_rows, rest - std::min(rest, spare)) & ~(isa.lane_count - 1);
      isa.transposes->read_run({array.at(block_.first_row), array.stride, fields,
                                reinterpret_cast<std::byte*>(inputs_ + slot)},
                               done);
    }
    for (std::size_t column = slot; column < slot + fields; ++column, slots &= slots - 1) {
      if (done < block_.rows) gather(inputs_[column], plan_.inputs[column], block_, done);
      block_.inputs[column] = inputs_[column];
    }
  }
}

void Stage::scatter_outputs(ColumnSet slots) {
  while (slots != 0) {
    const auto slot = static_cast<std::size_t>(std::countr_zero(slots));
    const Array& array = plan_.outputs[slot];
    const std::size_t fields =
        block_.rows == block_.real_rows ? run_length(continued_outputs_, slot, array.stride) : 1;
    if (fields > 1) {
      plan_.entry_points->transposes->write_run({array.at(block_.first_row), array.stride, fields,
                                                 reinterpret_cast<std::byte*>(outputs_ + slot)},
                                                block_.rows);
    } else if (array.is_contiguous()) {
      std::memcpy(array.at(block_.first_row), outputs_[slot],
                  block_.real_rows * array.element_bytes);
    } else {
      copy_strided(array.at(block_.first_row), array.stride, outputs_[slot],
                   static_cast<std::ptrdiff_t>(array.element_bytes), array.element_bytes,
                   block_.real_rows);
    }
    slots &= ~(((column_bit << fields) - 1) << slot);
  }
}

void Stage::gather_targets() {
  const std::size_t slot = plan_.index_slot;
  std::int32_t indices[block_rows<float>];
  if ((plan_.constant_inputs >> slot & 1U) != 0) {
    std::fill_n(indices, block_.rows, static_cast<std::int32_t>(plan_.values[slot]));
  } else {
    std::memcpy(indices, block_.inputs[slot], block_.rows * sizeof indices[0]);
  }

  // A row without a target reads target 0, and the solve discards it.
  const auto target_count =
      static_cast<std::uint32_t>(std::min<std::size_t>(plan_.target_count, 1U << 31U));
  for (std::size_t row = 0; row < block_.rows; ++row) {
    const bool found = static_cast<std::uint32_t>(indices[row]) < target_count;
    const std::int32_t lookup = found                ? target_found
                                : indices[row] == -1 ? no_target
                                                     : target_out_of_range;
    std::memcpy(inputs_[slot] + row * sizeof lookup, &lookup, sizeof lookup);
    indices[row] = found ? indices[row] : 0;
  }
  block_.inputs[slot] = inputs_[slot];

  for_each_slot(plan_.indexed_inputs, [&](std::size_t column) {
    block_.inputs[column] = target_count == 0 ? zeros : inputs_[column];
    if (target_count == 0) return;
    const Array array = plan_.inputs[column];
    with_size(array.element_bytes, [&, to = inputs_[column], rows = block_.rows](auto size) {
      for (std::size_t row = 0; row < rows; ++row) {
        std::memcpy(to + row * size, array.at(static_cast<std::size_t>(indices[row])), size);
      }
    });
  });
}

}  // namespace volley::batch
