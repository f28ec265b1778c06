// Copies between a caller's structs and a block's columns.
#pragma once

#include "block/block.hpp"

namespace volley {

/// Real fields that follow each other in a caller's struct, and the columns of a block for them.
struct FieldRun {
  std::byte* first;
  std::ptrdiff_t stride;
  std::size_t fields;  // up to `run_bytes` of them, or the three of an array of just x, y, z
  std::byte* columns;  // `block_bytes` apart
};
inline constexpr std::size_t run_bytes = 16;

/// `rows` is a whole number of vectors. Reading touches `run_bytes` of each row, however few the
/// fields; writing touches the fields alone.
using Transpose = void(const FieldRun& run, std::size_t rows);

struct Transposes {
  Transpose* read_run;  // null with one lane
  Transpose* write_run;
};

#if defined(VOLLEY_TARGET)
namespace VOLLEY_TARGET {
extern const Transposes float_transposes;
extern const Transposes double_transposes;
template <class T>
inline constexpr const Transposes& transposes_in = sizeof(T) == sizeof(float) ? float_transposes
                                                                              : double_transposes;
}  // namespace VOLLEY_TARGET
#endif

}  // namespace volley
