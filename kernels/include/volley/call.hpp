// What every call shares: statuses, options and the result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <volley/volley.h>

namespace volley {

enum class Status : std::uint8_t {
  miss = VOLLEY_MISS,        // no answer in the time window
  hit = VOLLEY_HIT,          // there is an answer
  overlap = VOLLEY_OVERLAP,  // already touching at time zero
  invalid = VOLLEY_INVALID,  // NaN, infinity or a value out of range in this row
};

/// Every instruction set gives the same bits; only the speed differs.
enum class Isa : std::uint32_t {
  automatic = VOLLEY_ISA_AUTOMATIC,
  portable = VOLLEY_ISA_PORTABLE,
  sse2 = VOLLEY_ISA_SSE2,
  avx2 = VOLLEY_ISA_AVX2,
  avx512 = VOLLEY_ISA_AVX512,
  neon = VOLLEY_ISA_NEON,
};

enum class Error : std::int32_t {
  none = VOLLEY_OK,
  missing_input = VOLLEY_ERROR_MISSING_INPUT,
  length_mismatch = VOLLEY_ERROR_LENGTH_MISMATCH,
  bad_option = VOLLEY_ERROR_BAD_OPTION,
  shared_bytes = VOLLEY_ERROR_SHARED_BYTES,
  bad_column = VOLLEY_ERROR_BAD_COLUMN,
  bad_struct = VOLLEY_ERROR_BAD_STRUCT,
  out_of_memory = VOLLEY_ERROR_OUT_OF_MEMORY,
};

namespace detail {
struct Caller;
}

/// Rows `first` <= i < `end` of a batch, for splitting it among jobs. By default, all rows.
class RowRange {
 public:
  constexpr RowRange() = default;
  constexpr RowRange(std::size_t first, std::size_t end) : first_(first), end_(end), set_(true) {}

 private:
  friend struct detail::Caller;
  std::size_t first_{};
  std::size_t end_{};
  bool set_{};
};

struct Options {
  int threads{};  // 0 or 1: the calling thread; -1: all. Small batches stay serial.
  Isa isa{};
  RowRange rows{};
};

/// True if the call ran. Otherwise it wrote nothing, and this says why.
class [[nodiscard]] Result {
 public:
  explicit operator bool() const { return error_.code == VOLLEY_OK; }
  Error error() const { return static_cast<Error>(error_.code); }
  /// The field at fault, such as "speed"; empty on success.
  const char* field() const { return error_.field; }
  const char* message() const { return error_.message; }

 private:
  friend struct detail::Caller;
  volley_error error_{sizeof(volley_error), VOLLEY_OK, {}, {}};
};

inline const char* version() { return volley_version(); }
inline int max_threads() { return volley_max_threads(); }
inline Isa best_isa() { return static_cast<Isa>(volley_best_isa()); }
inline bool isa_available(Isa isa) {
  return volley_isa_available(static_cast<std::uint32_t>(isa)) != 0;
}
inline const char* isa_name(Isa isa) { return volley_isa_name(static_cast<std::uint32_t>(isa)); }

/// The instruction sets that this build has and this CPU runs, narrowest first.
class IsaList {
 public:
  const Isa* begin() const { return isas_; }
  const Isa* end() const { return isas_ + size_; }
  std::size_t size() const { return size_; }

 private:
  friend IsaList available_isas();
  static constexpr std::uint32_t capacity = 16;
  Isa isas_[capacity]{};
  std::size_t size_{};
};

inline IsaList available_isas() {
  IsaList list;
  for (std::uint32_t isa = VOLLEY_ISA_PORTABLE; isa <= IsaList::capacity; ++isa) {
    if (volley_isa_available(isa) != 0) list.isas_[list.size_++] = static_cast<Isa>(isa);
  }
  return list;
}

// Nothing in `detail` is part of the API.
namespace detail {

/// A C++ struct is its C struct without the leading `size`.
template <class CStruct, class Struct>
CStruct to_c(const Struct& from) {
  static_assert(std::is_trivially_copyable_v<Struct>);
  static_assert(sizeof(CStruct) == sizeof(std::uint64_t) + sizeof(Struct));
  CStruct to;
  to.size = sizeof to;
  std::memcpy(reinterpret_cast<char*>(&to) + sizeof to.size, &from, sizeof from);
  return to;
}

template <class T, class Function>
Function by_precision(Function for_float, Function for_double) {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "Volley computes in float or double");
  return std::is_same_v<T, float> ? for_float : for_double;
}

struct Caller {
  template <class Function, class... Arguments>
  static Result call(const Options& options, Function function, Arguments... arguments) {
    const volley_options c_options{
        sizeof(volley_options), options.threads,   static_cast<std::uint32_t>(options.isa),
        options.rows.first_,    options.rows.end_, options.rows.set_ ? 1U : 0U};
    Result result;
    function(arguments..., &c_options, &result.error_);
    return result;
  }
};

}  // namespace detail
}  // namespace volley
