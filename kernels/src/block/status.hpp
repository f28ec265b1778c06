// The one way to carry a row's status from pass to pass: a column of its own.
#pragma once

#include <volley/call.hpp>

#include "block/view.hpp"

namespace volley::VOLLEY_TARGET {

/// A Status in each lane. It is one Lanes wide, so it can be a member of a Table's item.
template <class T>
struct Statuses {
  Lanes<T> code;

  Statuses() = default;
  VOLLEY_INLINE Statuses(Status status) : code(static_cast<int>(status)) {}

  VOLLEY_INLINE static Statuses hit_or_miss(Mask<T> hit) {
    return Statuses(Status::miss).with(hit, Status::hit);
  }

  VOLLEY_INLINE Mask<T> is(Status status) const { return code == static_cast<int>(status); }

  /// These, but `other` where `mask` is set.
  VOLLEY_INLINE Statuses with(Mask<T> mask, Statuses other) const {
    other.code = select(mask, other.code, code);
    return other;
  }
};

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void store_status(View<T, Kernel> view, std::size_t row, Statuses<T> statuses) {
  store_status(view, row, statuses.is(Status::hit), statuses.is(Status::overlap),
               statuses.is(Status::invalid));
}

}  // namespace volley::VOLLEY_TARGET
