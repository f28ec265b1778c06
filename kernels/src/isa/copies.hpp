// Copies between a caller's arrays and a block's columns, a vector of rows at a time.
#pragma once

#include "isa/stage.hpp"
#include "lanes/transpose.hpp"

namespace volley::VOLLEY_TARGET::copies {

/// At least a vector of consecutive rows. A last partial vector starts early, so as to be whole.
struct Span {
  std::size_t first;
  std::size_t count;
  std::size_t ahead;  // rows of the call that follow, as far as they are worth prefetching
};

/// Any rows, and likewise at least a vector of them.
struct List {
  const std::byte* numbers;  // uint32_t, counted from `first`
  std::size_t first;
  std::size_t count;
};

/// Where a run's rows are. It is passed in registers, and the rows by reference: copying a larger
/// struct that was just written would wait for the stores.
struct Strip {
  std::byte* first;
  std::ptrdiff_t stride;
};

/// The block's columns for a run.
struct Columns {
  std::byte* first;
  std::size_t spacing;
};

/// Calls `copy(at, address)` for each vector, where `address(lane)` finds the row that is number
/// `at + lane` in the block.
template <class T, class Copy>
VOLLEY_INLINE void each_vector(Strip run, Span rows, Copy copy) {
  const std::ptrdiff_t stride = run.stride;
  const std::size_t last = rows.count - lane_count<T>;
  std::byte* start = run.first + static_cast<std::ptrdiff_t>(rows.first) * stride;
  std::byte* const last_start = start + static_cast<std::ptrdiff_t>(last) * stride;
  for (std::size_t at = 0;;) {
    copy(at, [=](std::size_t lane) VOLLEY_INLINE_LAMBDA {
      // A pointer for every four rows; an offset for each would not fit in the registers.
      return native::opaque(start + static_cast<std::ptrdiff_t>(lane / 4) * (4 * stride)) +
             static_cast<std::ptrdiff_t>(lane % 4) * stride;
    });
    at += lane_count<T>;
    if (at < last) [[likely]] {
      start += static_cast<std::ptrdiff_t>(lane_count<T>) * stride;
    } else if (at < rows.count) {
      at = last;
      start = last_start;
    } else {
      return;
    }
  }
}

template <class T, class Copy>
VOLLEY_INLINE void each_vector(Strip run, List rows, Copy copy) {
  const std::ptrdiff_t stride = run.stride;
  std::byte* const first = run.first + static_cast<std::ptrdiff_t>(rows.first) * stride;
  const std::size_t last = rows.count - lane_count<T>;
  for (std::size_t next = 0; next < rows.count; next += lane_count<T>) {
    const std::size_t at = next < last ? next : last;
    copy(at, [=](std::size_t lane) VOLLEY_INLINE_LAMBDA {
      std::uint32_t number = 0;
      std::memcpy(&number, rows.numbers + (at + lane) * sizeof number, sizeof number);
      return first + static_cast<std::ptrdiff_t>(number) * stride;
    });
  }
}

enum class Way { in, out };

template <Way Towards, std::size_t Bytes>
VOLLEY_INLINE void move(std::byte* callers, std::byte* column) {
  std::memcpy(Towards == Way::in ? column : callers, Towards == Way::in ? callers : column, Bytes);
}

/// `first` is where the array has the span's first row.
template <class T, std::size_t Bytes>
VOLLEY_INLINE void write_contiguous(std::byte* first, std::size_t count, const std::byte* column) {
  constexpr std::size_t step = lane_count<T> * Bytes;
  const std::size_t last = count * Bytes - step;
  for (std::size_t at = 0; at < last; at += step) std::memcpy(first + at, column + at, step);
  std::memcpy(first + last, column + last, step);
}

/// One element at a time: for whole numbers, and for a real that has no neighbour.
template <class T, Way Towards, std::size_t Bytes, class Rows>
VOLLEY_NOINLINE void move_elements(Strip run, std::size_t row_bytes, const Rows& rows,
                                   Columns columns) {
  for (std::size_t offset = 0; offset < row_bytes; offset += Bytes) {
    each_vector<T>(run, rows, [=](std::size_t at, auto address) VOLLEY_INLINE_LAMBDA {
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < lane_count<T>; ++lane)
        move<Towards, Bytes>(address(lane) + offset, columns.first + (at + lane) * Bytes);
    });
    columns.first += columns.spacing;
  }
}

#if !defined(VOLLEY_TARGET_PORTABLE)

/// Fetches the next block of an array of structs. Each run takes as large a share of it as it has
/// of the struct, so that memory is busy during all the copies and not only the first.
template <class T>
class Lookahead {
 public:
  VOLLEY_INLINE Lookahead(Strip /*run*/, List /*rows*/) {}
  VOLLEY_INLINE Lookahead(Strip run, Span rows) {
    const auto first = reinterpret_cast<std::uintptr_t>(run.first);
    const auto stride = static_cast<std::uintptr_t>(run.stride);
    // In a larger struct, whole cache lines may hold nothing that the call needs.
    if (rows.ahead > 0 && stride - 1 < 2 * cache_line)
      next_ = first + rows.first * stride + (stride + first % stride) * rows.count;
  }

  /// The share of one vector of so many columns.
  template <std::size_t Count>
  VOLLEY_INLINE void fetch() {
    if (next_ == 0) return;
#pragma GCC unroll 16
    for (std::size_t at = 0; at + 1 <= Count * sizeof(Lanes<T>); at += cache_line)
      native::prefetch(next_ + at);
    next_ += Count * sizeof(Lanes<T>);
  }

 private:
  std::uintptr_t next_{};
};

/// Moves the columns `First` to `End` of the square that starts `offset` bytes into each row,
/// touching `Bytes` of each. `column` is where the square's column `First` has this vector.
template <class T, Way Towards, std::size_t First, std::size_t End, std::size_t Bytes,
          class Address>
VOLLEY_INLINE void move_square(Address address, std::size_t offset, std::byte* column,
                               std::size_t spacing) {
  const auto shifted = [=](std::size_t lane)
                           VOLLEY_INLINE_LAMBDA { return address(lane) + offset; };
  if constexpr (Towards == Way::in) {
    const Square<T> square = Square<T>::template load_rows<Bytes>(shifted).transposed();
#pragma GCC unroll 4
    for (std::size_t i = First; i < End; ++i) square.lines[i].store(column + (i - First) * spacing);
  } else {
    static_assert(First == 0 && Bytes == End * sizeof(T));
    Square<T> square{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < End; ++i) square.lines[i] = Lanes<T>::load(column + i * spacing);
    square.transposed().template store_rows<Bytes>(shifted);
  }
}

/// A run of whole squares and `Rest` more columns. The last square overlaps the one before.
template <class T, Way Towards, std::size_t Rest, class Rows>
VOLLEY_NOINLINE void move_wide(Strip run, std::size_t row_bytes, const Rows& rows,
                               Columns columns) {
  constexpr std::size_t size = Square<T>::size;
  const std::size_t spacing = columns.spacing;
  const std::size_t last = row_bytes - 16;
  Lookahead<T> lookahead(run, rows);
  each_vector<T>(run, rows, [&](std::size_t at, auto address) VOLLEY_INLINE_LAMBDA {
    lookahead.template fetch<Rest>();
    std::byte* column = columns.first + at * sizeof(T);
    std::size_t offset = 0;
    do {
      lookahead.template fetch<size>();
      move_square<T, Towards, 0, size, 16>(address, offset, column, spacing);
      column += size * spacing;
      offset += 16;
    } while (offset <= last);
    if constexpr (Rest > 0 && Towards == Way::in) {
      move_square<T, Towards, size - Rest, size, 16>(address, last, column, spacing);
    } else if constexpr (Rest > 0) {
      move_square<T, Towards, 0, size, 16>(address, last, column - (size - Rest) * spacing,
                                           spacing);
    }
  });
}

#if defined(VOLLEY_TARGET_AVX512)
/// Reads a run of more than a square, and at most a slab.
template <class T, std::size_t Count, class Rows>
VOLLEY_NOINLINE void read_slab(Strip run, const Rows& rows, Columns columns) {
  constexpr std::size_t size = Square<T>::size;
  Lookahead<T> lookahead(run, rows);
  each_vector<T>(run, rows, [&](std::size_t at, auto address) VOLLEY_INLINE_LAMBDA {
    const Slab<T> slab = Slab<T>::load_rows(address, Count * sizeof(T));
    lookahead.template fetch<Count>();
    std::byte* column = columns.first + at * sizeof(T);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Count; ++i, column = native::opaque(column + columns.spacing))
      slab.squares[i / size].transposed().lines[i % size].store(column);
  });
}

/// Reads as much of a run as is worth reading in slabs, and moves past that.
template <class T, class Rows, std::size_t... More>
VOLLEY_INLINE void read_slabs(Strip& run, std::size_t& row_bytes, const Rows& rows,
                              Columns& columns, std::index_sequence<More...> /*counts*/) {
  constexpr std::size_t fewest = Square<T>::size + 1;
  static constexpr void (*by_count[])(Strip, const Rows&,
                                      Columns) = {read_slab<T, fewest + More, Rows>...};
  while (row_bytes >= fewest * sizeof(T)) {
    const std::size_t bytes = row_bytes < Slab<T>::most_bytes ? row_bytes : Slab<T>::most_bytes;
    by_count[bytes / sizeof(T) - fewest](run, rows, columns);
    run.first += bytes;
    row_bytes -= bytes;
    columns.first += bytes / sizeof(T) * columns.spacing;
  }
}
#endif

/// A run of fewer columns than a square has.
template <class T, Way Towards, std::size_t Count, class Rows>
VOLLEY_NOINLINE void move_narrow(Strip run, const Rows& rows, Columns columns) {
  constexpr std::size_t bytes = Count * sizeof(T);
  // Reading a whole piece is quicker. Where a row follows, the spare bytes lie before its end, and
  // on a page that holds part of one of the two.
  constexpr std::ptrdiff_t smallest_page = 4096;
  const bool may_overrun = Towards == Way::in && std::is_same_v<Rows, Span> && bytes != 8 &&
                           run.stride >= std::ptrdiff_t{16 - bytes} && run.stride <= smallest_page;
  const std::size_t followed = may_overrun ? rows.count - lane_count<T> : 0;
  Lookahead<T> lookahead(run, rows);
  each_vector<T>(run, rows, [&](std::size_t at, auto address) VOLLEY_INLINE_LAMBDA {
    lookahead.template fetch<Count>();
    std::byte* column = columns.first + at * sizeof(T);
    if (at < followed) {
      move_square<T, Way::in, 0, Count, 16>(address, 0, column, columns.spacing);
    } else {
      move_square<T, Towards, 0, Count, bytes>(address, 0, column, columns.spacing);
    }
  });
}

/// An array of just x, y, z. With a fixed count in the inner loop, compilers turn it into shuffles
/// of whole registers.
template <class T, Way Towards>
VOLLEY_INLINE void move_packed_vector(std::byte* __restrict packed, std::byte* __restrict x,
                                      std::byte* __restrict y, std::byte* __restrict z) {
  for (std::size_t at = 0; at < sizeof(Lanes<T>); at += sizeof(T)) {
    move<Towards, sizeof(T)>(packed + 3 * at, x + at);
    move<Towards, sizeof(T)>(packed + 3 * at + sizeof(T), y + at);
    move<Towards, sizeof(T)>(packed + 3 * at + 2 * sizeof(T), z + at);
  }
}

template <class T, Way Towards>
VOLLEY_NOINLINE void move_packed(Strip run, const Span& rows, Columns columns) {
  const std::size_t ahead = rows.ahead * 3 * sizeof(T);
  each_vector<T>(run, rows, [=](std::size_t at, auto address) VOLLEY_INLINE_LAMBDA {
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3 * sizeof(Lanes<T>); line += cache_line)
      native::prefetch(reinterpret_cast<std::uintptr_t>(address(0)) + ahead + line);
    std::byte* x = columns.first + at * sizeof(T);
    move_packed_vector<T, Towards>(address(0), x, x + columns.spacing, x + 2 * columns.spacing);
  });
}

template <class T, Way Towards, std::size_t Rest = Square<T>::size - 1, class Rows>
VOLLEY_INLINE void move_squares(Strip run, std::size_t row_bytes, const Rows& rows,
                                Columns columns) {
  if constexpr (Rest > 0) {
    if (row_bytes % 16 != Rest * sizeof(T))
      return move_squares<T, Towards, Rest - 1>(run, row_bytes, rows, columns);
    if (row_bytes < 16) return move_narrow<T, Towards, Rest>(run, rows, columns);
  }
  move_wide<T, Towards, Rest>(run, row_bytes, rows, columns);
}

#endif

/// Copies the `rows` of a run, whatever its layout.
template <class T, Way Towards, class Rows>
VOLLEY_INLINE void move_run(const Run& run, const Rows& rows, Columns columns) {
  Strip strip{run.first, run.stride};
  std::size_t bytes = run.row_bytes;
  if (run.element_bytes == 1) return move_elements<T, Towards, 1>(strip, bytes, rows, columns);
  if (run.element_bytes != sizeof(T))
    return move_elements<T, Towards, 4>(strip, bytes, rows, columns);
#if defined(VOLLEY_TARGET_PORTABLE)
  move_elements<T, Towards, sizeof(T)>(strip, bytes, rows, columns);
#else
  if (Towards == Way::out && bytes == sizeof(T))
    return move_elements<T, Towards, sizeof(T)>(strip, bytes, rows, columns);
  if constexpr (std::is_same_v<Rows, Span>) {
    if (bytes == 3 * sizeof(T) && run.stride == 3 * sizeof(T))
      return move_packed<T, Towards>(strip, rows, columns);
  }
#if defined(VOLLEY_TARGET_AVX512)
  if constexpr (Towards == Way::in) {
    read_slabs<T>(strip, bytes, rows, columns, std::make_index_sequence<3 * Square<T>::size>{});
    if (bytes == 0) return;
  }
#endif
  move_squares<T, Towards>(strip, bytes, rows, columns);
#endif
}

/// Writes fewer rows than a vector has.
template <std::size_t Bytes>
VOLLEY_INLINE void write_few(Run run, Span rows, Columns columns) {
  for (std::size_t offset = 0; offset < run.row_bytes; offset += Bytes) {
    std::byte* row = run.first + static_cast<std::ptrdiff_t>(rows.first) * run.stride + offset;
    for (std::size_t at = 0; at < rows.count; ++at)
      move<Way::out, Bytes>(row + static_cast<std::ptrdiff_t>(at) * run.stride,
                            columns.first + at * Bytes);
    columns.first += columns.spacing;
  }
}

}  // namespace volley::VOLLEY_TARGET::copies
