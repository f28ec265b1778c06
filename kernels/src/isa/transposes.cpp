// Compiled once for each instruction set.
#include "isa/transposes.hpp"

#include "lanes/transpose.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

#if defined(VOLLEY_TARGET_PORTABLE)
template <class T>
constexpr Transpose* read_run = nullptr;
template <class T>
constexpr Transpose* write_run = nullptr;
#else
/// Copies an array of just x, y, z to or from columns. With a fixed count in the inner loop,
/// compilers turn it into shuffles of whole registers.
template <class T, bool ToColumns>
void move_packed_xyz(std::byte* __restrict vectors, std::byte* __restrict columns,
                     std::size_t rows) {
  constexpr std::size_t register_bytes = lane_count<T> * sizeof(T);
  for (std::size_t row = 0; row < rows;
       row += lane_count<T>, vectors += 3 * register_bytes, columns += register_bytes) {
#pragma GCC unroll 3
    for (std::size_t at = 0; at < 3 * register_bytes; at += cache_line) {
      native::prefetch(reinterpret_cast<std::uintptr_t>(vectors) + 3 * block_bytes + at);
    }
    for (std::size_t at = 0; at < register_bytes; at += sizeof(T)) {
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < 3; ++axis) {
        std::byte* packed = vectors + 3 * at + axis * sizeof(T);
        std::byte* column = columns + at + axis * block_bytes;
        std::memcpy(ToColumns ? column : packed, ToColumns ? packed : column, sizeof(T));
      }
    }
  }
}

template <class T>
bool is_packed_xyz(const FieldRun& run) {
  return run.fields == 3 && run.stride == 3 * sizeof(T);
}

/// Fetches the next block of an array of structs. Each run of fields takes as large a share of it
/// as it has of the struct, so that memory is busy during all the transposes and not only the
/// first.
template <class T, std::size_t Fields>
class Lookahead {
 public:
  VOLLEY_INLINE explicit Lookahead(const FieldRun& run) {
    const auto first = reinterpret_cast<std::uintptr_t>(run.first);
    const auto stride = static_cast<std::uintptr_t>(run.stride);
    // In a larger struct, whole cache lines may hold nothing that the call needs.
    next_ = stride <= 2 * cache_line ? first + (stride + first % stride) * block_rows<T> : 0;
  }

  VOLLEY_INLINE void fetch_for_one_vector() {
    if (next_ == 0) return;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < Fields * sizeof(Lanes<T>); at += cache_line)
      native::prefetch(next_ + at);
    next_ += Fields * sizeof(Lanes<T>);
  }

 private:
  std::uintptr_t next_;
};

template <class T, std::size_t Fields = Square<T>::size>
void read_run(const FieldRun& run, std::size_t rows) {
  if (is_packed_xyz<T>(run)) return move_packed_xyz<T, true>(run.first, run.columns, rows);
  if constexpr (Fields > 1) {
    if (run.fields < Fields) return read_run<T, Fields - 1>(run, rows);
  }
  const auto [first, stride, fields, columns] = run;
  Lookahead<T, Fields> lookahead(run);
  for (std::size_t row = 0; row < rows; row += lane_count<T>) {
    lookahead.fetch_for_one_vector();
    const Square<T> square =
        Square<T>::load_rows(first + static_cast<std::ptrdiff_t>(row) * stride, stride)
            .transposed();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Fields; ++i)
      square.lines[i].store(columns + i * block_bytes + row * sizeof(T));
  }
}

template <class T, std::size_t Fields = Square<T>::size>
void write_run(const FieldRun& run, std::size_t rows) {
  if (is_packed_xyz<T>(run)) return move_packed_xyz<T, false>(run.first, run.columns, rows);
  if constexpr (Fields > 1) {
    if (run.fields < Fields) return write_run<T, Fields - 1>(run, rows);
  }
  const auto [first, stride, fields, columns] = run;
  Lookahead<T, Fields> lookahead(run);
  for (std::size_t row = 0; row < rows; row += lane_count<T>) {
    lookahead.fetch_for_one_vector();
    Square<T> square{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Fields; ++i)
      square.lines[i] = Lanes<T>::load(columns + i * block_bytes + row * sizeof(T));
    square.transposed().template store_rows<Fields * sizeof(T)>(
        first + static_cast<std::ptrdiff_t>(row) * stride, stride);
  }
}
#endif

}  // namespace

constinit const Transposes float_transposes = {read_run<float>, write_run<float>};
constinit const Transposes double_transposes = {read_run<double>, write_run<double>};

}  // namespace volley::VOLLEY_TARGET
