// Rows laid out in memory as a caller might have them, with the C struct that points at them.
#pragma once

#include <memory>

#include "tests/harness/rows.hpp"

namespace volley::harness {

struct Layout {
  /// What shares one array: a column, a vector's components, or all of a row.
  enum class Group { column, field, row };
  /// Which side of each array touches a page that cannot be read or written.
  enum class Guard { none, before, after };

  const char* name;
  Group group = Group::column;
  std::size_t misalignment = 0;
  std::size_t padding = 0;       // after each element
  std::size_t fixed_stride = 0;  // replaces the padding
  bool reversed = false;
  Guard guard = Guard::none;
};

inline constexpr Layout contiguous{.name = "contiguous"};
inline constexpr Layout unaligned{.name = "unaligned", .misalignment = 1};
inline constexpr Layout packed_vectors{.name = "packed vectors", .group = Layout::Group::field};
inline constexpr Layout structs{.name = "structs", .group = Layout::Group::row, .padding = 3};
inline constexpr Layout layouts[] = {
    contiguous,
    unaligned,
    packed_vectors,
    structs,
    {.name = "padded vectors", .group = Layout::Group::field, .padding = 4},
    {.name = "strided columns", .misalignment = 3, .padding = 8},
    {.name = "reversed columns", .reversed = true},
    {.name = "reversed structs", .group = Layout::Group::row, .reversed = true},
};

class Placement {
 public:
  Placement(const Rows& rows, const Layout& layout);

  /// The struct's entry for a column, which a test may change. An output has the same layout.
  volley_column& column(std::size_t slot);
  volley_column& column(std::string_view name) { return column(table_->slot(name)); }
  void set_option(std::string_view name, double value);

  /// Makes the struct that of an older or newer caller. New bytes are 0.
  void resize_struct(std::size_t bytes);
  std::byte* c_struct() { return c_struct_.data(); }

  /// What the columns hold now. One that was unset is read from where it had been placed.
  Rows read();
  /// Whether the bytes before and between the elements are still `unwritten`.
  bool gaps_are_untouched() const;

 private:
  struct Gap {
    const std::byte* first;
    std::size_t bytes;
    std::size_t stride;
    std::size_t count;
  };
  void place_group(const Rows& rows, std::size_t first_slot, std::size_t end_slot,
                   const Layout& layout);

  const schema::Table* table_;
  std::size_t real_bytes_;
  std::size_t count_;
  std::vector<std::byte> c_struct_;
  std::vector<std::size_t> offsets_;
  std::vector<volley_column> placed_;
  std::vector<Gap> gaps_;
  std::vector<std::shared_ptr<void>> memory_;
};

}  // namespace volley::harness
