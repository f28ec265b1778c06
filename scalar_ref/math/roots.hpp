// Real roots up to degree four. Between two roots of its derivative a polynomial is monotone, so
// each such piece holds a root exactly if the signs at its ends differ.
#pragma once

#include <array>
#include <cstdint>

#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/bracketed_root.hpp"
#include "scalar_ref/math/polynomial.hpp"

namespace volley::scalar_ref {

template <class T>
struct RootsRow {
  T c4{}, c3{}, c2{}, c1{}, c0{};
  T lower = -infinity<T>;
  T upper = infinity<T>;

  std::array<T, 5> coefficients() const { return {c0, c1, c2, c3, c4}; }
};

template <class T>
struct RootsAnswer {
  Status status = Status::invalid;
  std::int32_t count{};
  T root_0 = infinity<T>, root_1 = infinity<T>, root_2 = infinity<T>, root_3 = infinity<T>;

  std::array<T, 4> roots() const { return {root_0, root_1, root_2, root_3}; }
};

/// Distinct and ascending.
template <class T>
class RootList {
 public:
  const T* begin() const { return roots_.data(); }
  const T* end() const { return roots_.data() + count_; }
  int count() const { return count_; }
  T at_or_infinity(int index) const { return index < count_ ? begin()[index] : infinity<T>; }

  /// A fifth can only be one more point of a stretch that is zero within rounding.
  void add(const T& root) {
    if (count_ < 4 && (count_ == 0 || root > end()[-1])) roots_[count_++] = root;
  }

 private:
  std::array<T, 4> roots_{};
  int count_{};
};

/// The roots of `polynomial` between finite bounds.
template <class T>
RootList<T> roots_between(const Polynomial<T>& polynomial, const T& lower, const T& upper) {
  RootList<T> roots;
  if (polynomial.degree() < 1) return roots;
  // Horner's rule errs by up to 4 eps, so an end within twice that may be a double root.
  const auto sign_at_end = [&](const T& x) { return polynomial.at(x).probe(8).sign; };
  const auto probe_at = [&](const T& x) { return polynomial.at(x).probe(0.5); };
  T from = lower;
  int from_sign = sign_at_end(from);
  if (from_sign == 0) roots.add(from);
  const auto search_piece = [&](const T& to) {
    const int to_sign = sign_at_end(to);
    if (to_sign == 0) roots.add(to);
    if (from_sign * to_sign < 0) roots.add(bracketed_root(from, to, from_sign, probe_at));
    from = to;
    from_sign = to_sign;
  };
  // Zero ends a piece too, because turning points next to it may be too small to represent.
  const auto search_up_to = [&](const T& to) {
    if (from < T(0) && to > T(0)) search_piece(T(0));
    search_piece(to);
  };
  for (const T& turn : roots_between(polynomial.derivative(), lower, upper)) search_up_to(turn);
  search_up_to(upper);
  return roots;
}

template <class T>
bool is_well_formed(const RootsRow<T>& row) {
  bool any = false;
  for (const T& coefficient : row.coefficients()) {
    if (!isfinite(coefficient)) return false;
    any = any || coefficient != T(0);
  }
  return any && row.lower <= row.upper;
}

/// The roots of a well-formed row that are no larger in size than `largest`.
template <class T>
RootList<T> roots_up_to(const RootsRow<T>& row, const T& largest) {
  const std::array<T, 5> coefficients = row.coefficients();
  const Polynomial<T> polynomial(coefficients);
  // Twice Cauchy's bound on the roots, which shortens the search of an interval without ends.
  T tallest{};
  for (const T& coefficient : coefficients) tallest = max(tallest, abs(coefficient));
  const T bound = min(largest, T(4) * (tallest / abs(coefficients[polynomial.degree()])));
  const T lower = max(row.lower, -bound);
  const T upper = min(row.upper, bound);
  return lower <= upper ? roots_between(polynomial, lower, upper) : RootList<T>{};
}

template <class T>
RootsAnswer<T> roots(const RootsRow<T>& row) {
  if (!is_well_formed(row)) return {};
  const RootList<T> found = roots_up_to(row, T(ExponentLimits<T>::max()));
  return {found.count() > 0 ? Status::hit : Status::miss,
          found.count(),
          found.at_or_infinity(0),
          found.at_or_infinity(1),
          found.at_or_infinity(2),
          found.at_or_infinity(3)};
}

}  // namespace volley::scalar_ref
