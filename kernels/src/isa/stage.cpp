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
constexpr std::size_t buffer_bytes = std::size_t{12} * 1024;
static_assert(buffer_bytes / (max_input_columns + max_output_columns + 2) >= 2 * cache_line,
              "a block has room for two vectors");

VOLLEY_INLINE std::size_t lesser(std::size_t a, std::size_t b) { return a < b ? a : b; }

template <class T>
VOLLEY_INLINE std::size_t whole_vectors(std::size_t rows) {
  return (rows + lane_count<T> - 1) / lane_count<T> * lane_count<T>;
}

/// Which of the caller's arrays go through the buffer.
struct Copied {
  ColumnSet inputs;
  ColumnSet outputs;
};

/// Consecutive blocks that copy the same columns. If their rows are no whole number of vectors,
/// that must be all columns.
template <class T>
class Blocks {
 public:
  // The buffer is left unset on purpose.
  VOLLEY_INLINE Blocks(const Sources& sources, Block& block, Copied copied, std::size_t rows)
      : sources_(sources), block_(block), copied_(copied) {
    const std::size_t columns = bit_count(copied.inputs | sources.filled_inputs) +
                                bit_count(copied.outputs) + (sources.index_input != 0 ? 2 : 0);
    // Copies gain nothing from long blocks, which would push each other out of the cache.
    const bool is_long = sources.long_blocks && (copied.inputs | copied.outputs) == 0;
    spacing_ = lesser(whole_vectors<T>(rows) * sizeof(T), is_long ? long_block_bytes : block_bytes);
    if (columns * spacing_ > buffer_bytes)
      spacing_ = buffer_bytes / columns / cache_line * cache_line;
    fill_constants();
  }

  VOLLEY_INLINE void run(Solve* solve, std::size_t row, std::size_t end_row) {
    const std::size_t most = spacing_ / sizeof(T);
    while (row < end_row) {
      std::size_t count = lesser(end_row - row, most);
      // Leave the last block at least a vector.
      if (end_row - row - count - 1 < lanes - 1) count -= lanes;
      run_block(solve, {row, count, lesser(end_row - row - count, count)});
      row += count;
    }
  }

 private:
  static constexpr std::size_t lanes = lane_count<T>;

  VOLLEY_INLINE void fill_constants() {
    std::byte* column = buffer_;
    for (ColumnSet slots = sources_.filled_inputs; slots != 0; slots &= slots - 1) {
      const std::size_t slot = lowest_bit(slots);
      const Lanes<T> value =
          native::reinterpret<T>(static_cast<native::Unsigned<T>>(sources_.values[slot]));
      for (std::size_t at = 0, end = spacing_; at < end; at += sizeof value)
        value.store(column + at);
      block_.inputs[slot] = column;
      column += spacing_;
    }
    free_ = column;
  }

  VOLLEY_INLINE void run_block(Solve* solve, Span rows) {
    const bool padded = rows.count < lanes;
    block_.first_row = rows.first;
    block_.rows = whole_vectors<T>(rows.count);
    block_.real_rows = padded ? rows.count : block_.rows;

    std::byte* unused = padded ? read_padded(rows) : read_inputs(rows);
    const std::byte* indices = nullptr;
    if (sources_.index_input != 0) {
      indices = block_.inputs[lowest_bit(sources_.index_input)];
      unused = read_targets(indices, unused);
    }
    for (ColumnSet slots = sources_.replaced_inputs; slots != 0; slots &= slots - 1)
      block_.inputs[lowest_bit(slots)] = block_.inputs[sources_.replacements[lowest_bit(slots)]];
    place_outputs(rows.first, unused);

    solve(block_);

    if (copied_.outputs != 0) padded ? write_padded(rows) : write_outputs(rows);
    if (indices != nullptr) block_.inputs[lowest_bit(sources_.index_input)] = indices;
  }

  /// Gives each of a run's columns its place in the buffer, and returns the next place.
  template <class Pointer>
  VOLLEY_INLINE std::byte* place(ColumnSet slots, Pointer* columns, std::byte* unused) const {
    const std::size_t spacing = spacing_;
    do {
      columns[lowest_bit(slots)] = unused;
      unused += spacing;
      slots &= slots - 1;
    } while (slots != 0);
    return unused;
  }

  /// The same for a run that stays in the caller's memory. It has several columns only if the block
  /// has one row.
  template <class Pointer>
  VOLLEY_INLINE static void point_at(const Run& run, std::size_t row, Pointer* columns) {
    std::byte* element = run.first + static_cast<std::ptrdiff_t>(row) * run.stride;
    ColumnSet slots = run.columns;
    do {
      columns[lowest_bit(slots)] = element;
      element += sizeof(T);
      slots &= slots - 1;
    } while (lanes == 1 && slots != 0);
  }

  template <class Rows>
  VOLLEY_INLINE std::byte* read_inputs(Rows rows) {
    std::byte* unused = free_;
    const ColumnSet copied = copied_.inputs;
    const ColumnSet indexed = sources_.indexed_inputs;
    for (const Run *run = sources_.inputs.begin, *end = sources_.inputs.end; run != end; ++run) {
      if ((run->columns & copied) == 0) {
        point_at(*run, rows.first, block_.inputs);
      } else if ((run->columns & indexed) == 0) {
        copies::move_run<T, Way::in>(*run, rows, {unused, spacing_});
        unused = place(run->columns, block_.inputs, unused);
      }
    }
    return unused;
  }

  VOLLEY_NOINLINE std::byte* read_padded(Span rows) {
    std::uint32_t numbers[lanes];
    for (std::size_t lane = 0; lane < lanes; ++lane)
      numbers[lane] = static_cast<std::uint32_t>(lesser(lane, rows.count - 1));
    return read_inputs(List{reinterpret_cast<const std::byte*>(numbers), rows.first, lanes});
  }

  /// Reads the targets' fields, and turns `target_index` into a column of TargetLookup.
  VOLLEY_NOINLINE std::byte* read_targets(const std::byte* indices, std::byte* unused) {
    std::byte* lookups = unused;
    std::byte* numbers = unused + spacing_;
    unused += 2 * spacing_;
    const auto count = static_cast<std::uint32_t>(lesser(sources_.target_count, 1U << 31U));
    const bool all_found = look_up(indices, count, block_.rows, lookups, numbers);
    const ColumnSet index = sources_.index_input;
    block_.inputs[lowest_bit(index)] = lookups;
    block_.zero_inputs = all_found ? block_.zero_inputs | index : block_.zero_inputs & ~index;

    for (const Run* run = sources_.inputs.begin; run != sources_.inputs.end; ++run) {
      if ((run->columns & sources_.indexed_inputs) == 0) continue;
      if (count > 0) {
        copies::move_run<T, Way::in>(*run, List{numbers, 0, block_.rows}, {unused, spacing_});
      } else {
        std::memset(unused, 0, bit_count(run->columns) * spacing_);
      }
      unused = place(run->columns, block_.inputs, unused);
    }
    return unused;
  }

  /// A row without a target reads target 0, and the solve discards it. Returns whether all have
  /// one. The inner loop's fixed count lets compilers vectorise it.
  VOLLEY_INLINE static bool look_up(const std::byte* indices, std::uint32_t count, std::size_t rows,
                                    std::byte* lookups, std::byte* numbers) {
    static_assert(target_found == 0);
    std::int32_t faults[lanes]{};
    for (std::size_t at = 0; at < rows * sizeof count; at += sizeof faults) {
      std::int32_t index[lanes];
      std::int32_t lookup[lanes];
      std::memcpy(index, indices + at, sizeof index);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::int32_t missing = static_cast<std::uint32_t>(index[lane]) < count ? 0 : -1;
        lookup[lane] = missing & (index[lane] == -1 ? no_target : target_out_of_range);
        index[lane] &= ~missing;
        faults[lane] |= missing;
      }
      std::memcpy(lookups + at, lookup, sizeof lookup);
      std::memcpy(numbers + at, index, sizeof index);
    }
    std::int32_t any_fault = 0;
    for (const std::int32_t fault : faults) any_fault |= fault;
    return any_fault == 0;
  }

  VOLLEY_INLINE void place_outputs(std::size_t row, std::byte* unused) {
    const ColumnSet copied = copied_.outputs;
    for (const Run *run = sources_.outputs.begin, *end = sources_.outputs.end; run != end; ++run) {
      if ((run->columns & copied) == 0) {
        point_at(*run, row, block_.outputs);
      } else {
        unused = place(run->columns, block_.outputs, unused);
      }
    }
  }

  template <class Write>
  VOLLEY_INLINE void each_copied_output(Write write) const {
    for (const Run *run = sources_.outputs.begin, *end = sources_.outputs.end; run != end; ++run) {
      if ((run->columns & copied_.outputs) != 0)
        write(*run, copies::Columns{block_.outputs[lowest_bit(run->columns)], spacing_});
    }
  }

  VOLLEY_INLINE void write_outputs(Span rows) const {
    each_copied_output([=](const Run& run, copies::Columns columns) VOLLEY_INLINE_LAMBDA {
      copies::move_run<T, Way::out>(run, rows, columns);
    });
  }

  VOLLEY_NOINLINE void write_padded(Span rows) const {
    each_copied_output([=](const Run& run, copies::Columns columns) VOLLEY_INLINE_LAMBDA {
      if (run.element_bytes == 1) return copies::write_few<1>(run, rows.first, rows.count, columns);
      if (run.element_bytes == 4) return copies::write_few<4>(run, rows.first, rows.count, columns);
      copies::write_few<8>(run, rows.first, rows.count, columns);
    });
  }

  const Sources& sources_;
  Block& block_;
  Copied copied_;
  std::size_t spacing_;  // of the columns in the buffer
  std::byte* free_;      // the buffer after the constants
  alignas(64) std::byte buffer_[buffer_bytes];
};

template <class T>
VOLLEY_NOINLINE void run_blocks(const Sources& sources, Block& block, Solve* solve, Copied copied,
                                std::size_t first_row, std::size_t end_row) {
  Blocks<T>(sources, block, copied, end_row - first_row).run(solve, first_row, end_row);
}

}  // namespace

template <class T>
void run_stage(const Sources& sources, Block& block, Solve* solve, std::size_t first_row,
               std::size_t end_row) {
  constexpr std::size_t lanes = lane_count<T>;
  const auto run = [&](Copied copied, std::size_t first, std::size_t end) {
    run_blocks<T>(sources, block, solve, copied, first, end);
  };
  const std::size_t rows = end_row - first_row;
  Copied needed{sources.indexed_inputs, sources.in_place_outputs};
  if (rows > 1) {  // one element is contiguous at any stride
    needed.inputs |= sources.strided_inputs;
    needed.outputs |= sources.strided_outputs;
  }
  const std::size_t tail = rows % lanes;
  if (tail == 0) return run(needed, first_row, end_row);

  // A last partial vector. Up to a point, copying every column costs less than one more block.
  const Copied all{sources.array_inputs, block.wanted_outputs};
  const std::size_t more_copies =
      rows * (bit_count(all.inputs & ~needed.inputs) + bit_count(all.outputs & ~needed.outputs));
  if (rows < lanes ||
      (sources.rows_may_repeat && more_copies * sizeof(T) <= sources.cheap_copy_bytes))
    return run(all, first_row, end_row);

  if (sources.rows_may_repeat && sources.in_place_outputs == 0) {
    // The last block starts early, and solves a few rows again.
    const std::size_t last = rows > block_rows<T> ? rows % block_rows<T> : tail;
    run(needed, first_row, end_row - last);
    run(needed, end_row - whole_vectors<T>(last), end_row);
  } else {
    run(needed, first_row, end_row - tail);
    run(all, end_row - tail, end_row);
  }
}

template Stage run_stage<float>;
template Stage run_stage<double>;

}  // namespace volley::VOLLEY_TARGET
