// Compiled once for each instruction set.
#include "isa/stage.hpp"

#include "isa/copies.hpp"
#include "lanes/bit_sets.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

using copies::List;
using copies::Span;
using copies::Way;

/// For the columns that a call copies or fills. The more there are, the shorter its blocks.
constexpr std::size_t buffer_bytes = std::size_t{82} * 128;
static_assert(buffer_bytes / (max_input_columns + max_output_columns + 2) >= 2 * cache_line,
              "a block has room for two vectors");

VOLLEY_INLINE std::size_t lesser(std::size_t a, std::size_t b) { return a < b ? a : b; }

template <class T>
VOLLEY_INLINE std::size_t whole_vectors(std::size_t rows) {
  return (rows + lane_count<T> - 1) / lane_count<T> * lane_count<T>;
}

template <std::size_t Bytes>
struct Size {
  static constexpr std::size_t bytes = Bytes;
};

/// Returns the first of the `columns` that is still free.
template <class T>
VOLLEY_INLINE std::byte* fill_constants(const Sources& sources, Block& block,
                                        copies::Columns columns) {
  for (ColumnSet slots = sources.filled_inputs; slots != 0; slots &= slots - 1) {
    const std::size_t slot = lowest_bit(slots);
    const Lanes<T> value =
        native::reinterpret<T>(static_cast<native::Unsigned<T>>(sources.values[slot]));
    for (std::size_t at = 0; at < columns.spacing; at += sizeof value)
      value.store(columns.first + at);
    block.inputs[slot] = columns.first;
    columns.first += columns.spacing;
  }
  return columns.first;
}

VOLLEY_INLINE void replace_inputs(const Sources& sources, Block& block) {
  for (ColumnSet slots = sources.replaced_inputs; slots != 0; slots &= slots - 1)
    block.inputs[lowest_bit(slots)] = block.inputs[sources.replacements[lowest_bit(slots)]];
}

/// Calls `visit(slot, size)` for some contiguous arrays, with the Size of each one's elements.
template <class T, std::size_t Columns, class Visit>
VOLLEY_INLINE void each_column(const Arrays<Columns>& arrays, ColumnSet columns, Visit visit) {
  const auto visit_all = [&](ColumnSet slots, auto bytes) VOLLEY_INLINE_LAMBDA {
    for (; slots != 0; slots &= slots - 1) visit(lowest_bit(slots), bytes);
  };
  const ColumnSet narrow_ints = sizeof(T) == 4 ? 0 : arrays.of_int32s;
  visit_all(columns & ~arrays.of_bytes & ~narrow_ints, Size<sizeof(T)>{});
  visit_all(columns & narrow_ints, Size<4>{});
  visit_all(columns & arrays.of_bytes, Size<1>{});
}

/// Points the block at a row of some contiguous arrays.
template <class T, std::size_t Columns, class Byte>
VOLLEY_INLINE void point_at(std::size_t row, const Arrays<Columns>& arrays, ColumnSet columns,
                            Byte** pointers) {
  each_column<T>(arrays, columns, [&](std::size_t slot, auto size) VOLLEY_INLINE_LAMBDA {
    pointers[slot] = arrays.starts[slot] + row * size.bytes;
  });
}

/// Fills `lookups` with each row's TargetLookup, and `numbers` with the target that it reads: 0 if
/// it has none, which the solve discards. Returns whether all have one. With a fixed count in the
/// inner loop and no branch, compilers vectorise it.
template <std::size_t Lanes>
VOLLEY_NOINLINE bool look_up(const std::byte* __restrict indices, std::uint32_t count,
                             std::size_t rows, std::byte* __restrict lookups,
                             std::byte* __restrict numbers) {
  static_assert(target_found == 0 && no_target == -1 && target_out_of_range == -2);
  constexpr std::size_t bytes = sizeof count;
  std::uint32_t faults[Lanes]{};
  const std::size_t last = rows * bytes - sizeof faults;
  for (std::size_t next = 0; next < rows * bytes; next += sizeof faults) {
    const std::size_t at = lesser(next, last);
    for (std::size_t lane = 0; lane < Lanes; ++lane) {
      std::uint32_t index = 0;
      std::memcpy(&index, indices + at + lane * bytes, bytes);
      const std::uint32_t missing = 0 - ((index | (count - 1 - index)) >> 31U);
      const std::uint32_t is_minus_one = index == UINT32_MAX ? 1 : 0;
      const std::uint32_t lookup = missing & (is_minus_one - 2);
      const std::uint32_t number = index & ~missing;
      faults[lane] |= missing;
      std::memcpy(lookups + at + lane * bytes, &lookup, bytes);
      std::memcpy(numbers + at + lane * bytes, &number, bytes);
    }
  }
  std::uint32_t any_fault = 0;
  for (const std::uint32_t fault : faults) any_fault |= fault;
  return any_fault == 0;
}

/// Which of the caller's contiguous arrays go through the buffer, as all strided ones do.
struct Copied {
  ColumnSet inputs;
  ColumnSet outputs;
};

/// Consecutive blocks that copy the same columns: all of them for less than a vector of rows, and
/// otherwise no contiguous input.
template <class T>
class Blocks {
 public:
  VOLLEY_INLINE Blocks(const Sources& sources, Block& block, Copied copied, std::size_t rows,
                       std::byte* buffer)
      : sources_(sources), block_(block), copied_(copied) {
    const ColumnSet inputs = copied.inputs | sources.inputs.strided;
    const ColumnSet outputs = copied.outputs | sources.outputs.strided;
    const std::size_t columns = bit_count(inputs | sources.filled_inputs) + bit_count(outputs) +
                                (sources.index_input != 0 ? 2 : 0);
    // Copies gain nothing from long blocks, which would push each other out of the cache.
    const bool is_long = sources.long_blocks && (inputs | outputs) == 0;
    spacing_ = lesser(whole_vectors<T>(rows) * sizeof(T), is_long ? long_block_bytes : block_bytes);
    if (columns * spacing_ > buffer_bytes)
      spacing_ = buffer_bytes / columns / cache_line * cache_line;
    free_ = fill_constants<T>(sources, block, {buffer, spacing_});
  }

  VOLLEY_INLINE void run(Solve* solve, std::size_t row, std::size_t end_row) {
    const std::size_t most = spacing_ / sizeof(T);
    while (row < end_row) {
      std::size_t count = lesser(end_row - row, most);
      // Leave the last block at least a vector.
      if (end_row - row - count - 1 < lanes - 1) count -= lanes;
      run_block(solve, {row, count, lesser(end_row - row - count, count)});
      row += count;
      is_placed_ = true;
    }
  }

 private:
  static constexpr std::size_t lanes = lane_count<T>;

  VOLLEY_INLINE void run_block(Solve* solve, const Span& rows) {
    const bool padded = rows.count < lanes;
    block_.first_row = rows.first;
    block_.rows = whole_vectors<T>(rows.count);
    block_.real_rows = padded ? rows.count : block_.rows;
    block_.column_rows = padded ? lanes : rows.count;
    if (rows.first != 0) {
      point_at<T>(rows.first, sources_.inputs, sources_.inputs.contiguous & ~copied_.inputs,
                  block_.inputs);
      point_at<T>(rows.first, sources_.outputs, sources_.outputs.contiguous & ~copied_.outputs,
                  block_.outputs);
    }

    std::byte* unused =
        padded ? read_padded(rows) : read_runs(rows, ~sources_.indexed_inputs, free_);
    const std::byte* indices = nullptr;
    if (sources_.index_input != 0) {
      indices = block_.inputs[lowest_bit(sources_.index_input)];
      unused = read_targets(indices, unused);
    }
    replace_inputs(sources_, block_);
    if (!is_placed_) place(copied_.outputs | sources_.outputs.strided, block_.outputs, unused);

    solve(block_);

    padded ? write_padded(rows) : write_outputs(rows);
    if (indices != nullptr) block_.inputs[lowest_bit(sources_.index_input)] = indices;
  }

  /// Gives each column its place in the buffer, and returns the next place.
  template <class Byte>
  VOLLEY_INLINE std::byte* place(ColumnSet slots, Byte** columns, std::byte* unused) const {
    for (const std::size_t spacing = spacing_; slots != 0; slots &= slots - 1, unused += spacing)
      columns[lowest_bit(slots)] = unused;
    return unused;
  }

  template <class Rows>
  VOLLEY_INLINE std::byte* read_runs(const Rows& rows, ColumnSet columns, std::byte* unused) {
    for (const Run* run = sources_.inputs.runs; run != sources_.inputs.runs_end; ++run) {
      if ((run->columns & columns) == 0) continue;
      copies::move_run<T, Way::in>(*run, rows, {unused, spacing_});
      unused = is_placed_ ? unused + bit_count(run->columns) * spacing_
                          : place(run->columns, block_.inputs, unused);
    }
    return unused;
  }

  VOLLEY_INLINE std::byte* read_padded(const Span& rows) {
    std::uint32_t numbers[lanes];
    for (std::size_t lane = 0; lane < lanes; ++lane)
      numbers[lane] = static_cast<std::uint32_t>(lesser(lane, rows.count - 1));
    std::byte* unused = free_;
    each_column<T>(
        sources_.inputs, copied_.inputs, [&](std::size_t slot, auto size) VOLLEY_INLINE_LAMBDA {
          const std::byte* first = sources_.inputs.starts[slot] + rows.first * size.bytes;
          if constexpr (size.bytes == sizeof(T)) {
            Lanes<T>::gather(first, numbers).store(unused);
          } else {
            for (std::size_t lane = 0; lane < lanes; ++lane)
              std::memcpy(unused + lane * size.bytes, first + numbers[lane] * size.bytes,
                          size.bytes);
          }
          block_.inputs[slot] = unused;
          unused += spacing_;
        });
    const List listed{reinterpret_cast<const std::byte*>(numbers), rows.first, lanes};
    return read_runs(listed, ~sources_.indexed_inputs, unused);
  }

  /// Reads the targets' fields, and turns `target_index` into a column of TargetLookup.
  VOLLEY_INLINE std::byte* read_targets(const std::byte* indices, std::byte* unused) {
    std::byte* lookups = unused;
    std::byte* numbers = unused + spacing_;
    unused += 2 * spacing_;
    const auto count = static_cast<std::uint32_t>(lesser(sources_.target_count, 1U << 31U));
    const std::size_t rows = block_.column_rows;
    const bool all_found = look_up<lanes>(indices, count, rows, lookups, numbers);
    const ColumnSet index = sources_.index_input;
    block_.inputs[lowest_bit(index)] = lookups;
    block_.zero_inputs = all_found ? block_.zero_inputs | index : block_.zero_inputs & ~index;

    if (count > 0) return read_runs(List{numbers, 0, rows}, sources_.indexed_inputs, unused);
    std::memset(unused, 0, bit_count(sources_.indexed_inputs) * spacing_);
    return place(sources_.indexed_inputs, block_.inputs, unused);
  }

  VOLLEY_INLINE copies::Columns columns_of(const Run& output) const {
    return {block_.outputs[lowest_bit(output.columns)], spacing_};
  }

  VOLLEY_INLINE void write_outputs(const Span& rows) const {
    const Arrays<max_output_columns>& outputs = sources_.outputs;
    each_column<T>(outputs, copied_.outputs, [&](std::size_t slot, auto size) VOLLEY_INLINE_LAMBDA {
      copies::write_contiguous<T, size.bytes>(outputs.starts[slot] + rows.first * size.bytes,
                                              rows.count, block_.outputs[slot]);
    });
    for (const Run* run = outputs.runs; run != outputs.runs_end; ++run)
      copies::move_run<T, Way::out>(*run, rows, columns_of(*run));
  }

  VOLLEY_INLINE void write_padded(const Span& rows) const {
    const Arrays<max_output_columns>& outputs = sources_.outputs;
    each_column<T>(outputs, copied_.outputs, [&](std::size_t slot, auto size) VOLLEY_INLINE_LAMBDA {
      const Run column{outputs.starts[slot], size.bytes, 0, size.bytes, size.bytes};
      copies::write_few<size.bytes>(column, rows, {block_.outputs[slot], 0});
    });
    for (const Run* run = outputs.runs; run != outputs.runs_end; ++run) {
      if (run->element_bytes == sizeof(T)) {
        copies::write_few<sizeof(T)>(*run, rows, columns_of(*run));
      } else {
        run->element_bytes == 1 ? copies::write_few<1>(*run, rows, columns_of(*run))
                                : copies::write_few<4>(*run, rows, columns_of(*run));
      }
    }
  }

  const Sources& sources_;
  Block& block_;
  Copied copied_;
  std::size_t spacing_;  // of the columns in the buffer
  std::byte* free_;      // the buffer after the constants
  bool is_placed_{};     // the block points at the runs' columns, as after its first
};

template <class T>
VOLLEY_NOINLINE void run_blocks(const Sources& sources, Block& block, Solve* solve, Copied copied,
                                std::size_t first_row, std::size_t end_row) {
  alignas(cache_line) std::byte buffer[buffer_bytes];
  Blocks<T>(sources, block, copied, end_row - first_row, buffer).run(solve, first_row, end_row);
}

/// The same for a call that is one block, and whose arrays all serve as they are.
template <class T>
VOLLEY_NOINLINE void run_direct(const Sources& sources, Block& block, Solve* solve,
                                std::size_t first_row, std::size_t rows) {
  alignas(cache_line) std::byte buffer[buffer_bytes];
  fill_constants<T>(sources, block, {buffer, whole_vectors<T>(rows) * sizeof(T)});
  if (first_row != 0) {
    point_at<T>(first_row, sources.inputs, sources.inputs.contiguous, block.inputs);
    point_at<T>(first_row, sources.outputs, sources.outputs.contiguous, block.outputs);
  }
  replace_inputs(sources, block);
  block.first_row = first_row;
  block.rows = block.real_rows = whole_vectors<T>(rows);
  block.column_rows = rows;
  solve(block);
}

template <class T>
VOLLEY_INLINE bool may_run_direct(const Sources& sources, std::size_t end_row, std::size_t rows) {
  const std::size_t bytes = whole_vectors<T>(rows) * sizeof(T);
  // The block comes pointing at row 0, and one element is contiguous at any stride.
  const ColumnSet strided = end_row == 1 ? 0 : sources.inputs.strided | sources.outputs.strided;
  return (strided | sources.index_input | sources.in_place_outputs) == 0 && bytes <= block_bytes &&
         (sources.filled_inputs == 0 || bit_count(sources.filled_inputs) * bytes <= buffer_bytes);
}

}  // namespace

template <class T>
void run_stage(const Sources& sources, Block& block, Solve* solve, std::size_t first_row,
               std::size_t end_row) {
  const std::size_t rows = end_row - first_row;
  const std::size_t padded_rows =
      rows >= lane_count<T> && sources.rows_may_repeat ? 0 : rows % lane_count<T>;
  if (padded_rows == 0 && may_run_direct<T>(sources, end_row, rows))
    return run_direct<T>(sources, block, solve, first_row, rows);
  if (padded_rows < rows) {
    const Copied in_place{0, sources.in_place_outputs & sources.outputs.contiguous};
    run_blocks<T>(sources, block, solve, in_place, first_row, end_row - padded_rows);
  }
  if (padded_rows > 0) {
    const Copied all{sources.inputs.contiguous, sources.outputs.contiguous};
    run_blocks<T>(sources, block, solve, all, end_row - padded_rows, end_row);
  }
}

template Stage run_stage<float>;
template Stage run_stage<double>;

}  // namespace volley::VOLLEY_TARGET
