// Seeded rows for roots.
#include "scalar_ref/math/roots.hpp"
#include "tests/judge/flight_draw.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::RootsRow<double>;

std::array<double*, 5> coefficients_of(Row& row) {
  return {&row.c0, &row.c1, &row.c2, &row.c3, &row.c4};
}

/// `row`, which is at most cubic, times x - root.
Row times_root(const Row& row, double root) {
  return {row.c3, row.c2 - root * row.c3, row.c1 - root * row.c2, row.c0 - root * row.c1,
          -root * row.c0};
}

/// `row`, which is at most quadratic, times (x - real)² + imaginary².
Row times_pair(const Row& row, double real, double imaginary) {
  Row product = times_root(times_root(row, real), real);
  product.c2 += imaginary * imaginary * row.c2;
  product.c1 += imaginary * imaginary * row.c1;
  product.c0 += imaginary * imaginary * row.c0;
  return product;
}

/// Degree one to four, with roots from `next_root`. Some pair up and leave the real axis by the
/// share `next_lift` of their size. Some rows get a bound at or next to a root.
template <class NextRoot, class NextLift>
Row from_roots(Draw& draw, NextRoot next_root, NextLift next_lift) {
  Row row{.c0 = draw.chance(0.5) ? 1 : draw.signed_size(0.01, 100)};
  double root = 0;
  for (int left = static_cast<int>(draw.one_of({1, 2, 3, 3, 4, 4, 4, 4})); left > 0;) {
    root = next_root();
    const bool pair = left >= 2 && draw.chance(0.25);
    row = pair ? times_pair(row, root, root * next_lift()) : times_root(row, root);
    left -= pair ? 2 : 1;
  }
  if (draw.chance(0.15)) row.lower = root * (1 + draw.nudge());
  if (draw.chance(0.15)) row.upper = root * (1 + draw.nudge());
  return row;
}

Row random_coefficients(Draw& draw) {
  Row row;
  for (double* coefficient : coefficients_of(row)) {
    *coefficient = draw.or_zero(0.15, draw.uniform(-1, 1));
  }
  return row;
}

Row unit_interval(Draw& draw) {
  Row row = from_roots(
      draw,
      [&] {
        return draw.chance(0.1) ? draw.one_of({0, 1}) : draw.uniform(-1, 2);
      },
      [&] { return draw.size(1e-4, 3); });
  row.lower = 0;
  row.upper = 1;
  return row;
}

/// Small whole roots, so that multiple roots and roots on a bound are exact.
Row exact_multiples(Draw& draw) {
  const auto whole = [&] { return static_cast<double>(draw.random.below(25)) / 2 - 6; };
  Row row{.c0 = draw.one_of({1, -1, 3, 7})};
  double root = whole();
  for (std::uint64_t left = 2 + draw.random.below(3); left > 0; --left) {
    if (draw.chance(0.35)) root = whole();
    row = times_root(row, root);
  }
  if (draw.chance(0.25)) row.lower = root;
  if (draw.chance(0.25)) row.upper = root;
  return row;
}

Row clusters(Draw& draw) {
  double centre = draw.signed_size(0.01, 100);
  const double spread = draw.size(draw.eps, 0.3);
  const auto next_root = [&] {
    if (draw.chance(0.2)) centre = draw.signed_size(0.01, 100);
    return centre * (1 + spread * draw.uniform(-1, 1));
  };
  return from_roots(draw, next_root, [&] { return spread * draw.uniform(0, 1); });
}

Row spread_roots(Draw& draw) {
  const double most = draw.size(10, std::sqrt(std::sqrt(draw.largest)) / 4);
  return from_roots(
      draw, [&] { return draw.signed_size(1 / most, most); }, [&] { return draw.size(1e-8, 2); });
}

/// The leading or the constant coefficient is nearly zero.
Row faint_ends(Draw& draw) {
  Row row = draw.chance(0.5) ? random_coefficients(draw) : exact_multiples(draw);
  if (draw.chance(0.7)) row.c4 = draw.signed_size(draw.tiniest, 1e-3);
  if (draw.chance(0.3)) row.c3 = draw.signed_size(draw.tiniest, 1e-3);
  if (draw.chance(0.4)) row.c0 = draw.signed_size(draw.tiniest, 1e-3);
  return row;
}

/// Hard rows with x and p each scaled by a power of two, up to the type's limits.
Row rescaled(Draw& draw) {
  Row row = draw.chance(0.5) ? clusters(draw) : exact_multiples(draw);
  const int top = std::ilogb(draw.largest);
  const auto exponent_within = [&](int most) {
    return static_cast<int>(draw.uniform(-most, most));
  };
  const int x_shift = exponent_within(top / 2);
  int shift = exponent_within(top - 2 * std::abs(x_shift)) + 2 * x_shift;
  for (double* coefficient : coefficients_of(row)) {
    *coefficient = std::ldexp(*coefficient, shift);
    shift -= x_shift;
  }
  row.lower = std::ldexp(row.lower, x_shift);
  row.upper = std::ldexp(row.upper, x_shift);
  return row;
}

Row any_exponents(Draw& draw) {
  const auto any_number = [&] {
    const double size =
        draw.chance(0.1) ? draw.one_of({draw.tiniest, draw.largest}) : draw.any_size();
    return size * draw.random.sign();
  };
  Row row;
  for (double* coefficient : coefficients_of(row)) *coefficient = any_number();
  if (draw.chance(0.2)) row.lower = any_number();
  if (draw.chance(0.2)) row.upper = any_number();
  return row;
}

/// Roots next to the largest number and the smallest normal one.
Row extreme_roots(Draw& draw) {
  const bool huge = draw.chance(0.5);
  const double limit = huge ? draw.largest : draw.tiniest / draw.eps;
  const double leading = huge ? draw.size(1e-3, 0.1) : draw.size(10, draw.largest / 100);
  const double factor = draw.chance(0.5) ? 1 + draw.nudge() : draw.size(1e-3, 8);
  Row row{.c1 = leading * draw.random.sign(), .c0 = leading * limit * factor};
  for (std::uint64_t more = draw.random.below(4); more > 0; --more) {
    row = times_root(row, draw.or_zero(0.3, draw.uniform(-1, 1)));
  }
  return row;
}

constexpr RowFamily<Row> row_families[] = {
    {"random_coefficients", random_coefficients},
    {"unit_interval", unit_interval},
    {"exact_multiples", exact_multiples},
    {"clusters", clusters},
    {"spread_roots", spread_roots},
    {"faint_ends", faint_ends},
    {"rescaled", rescaled},
    {"any_exponents", any_exponents},
    {"extreme_roots", extreme_roots},
    {"bad_values", [](Draw& draw) { return draw.spoilt(unit_interval(draw)); }},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::roots>::recipes() {
  return recipes_of<T>("roots", row_families);
}

VOLLEY_INSTANTIATE_RECIPES(roots);

}  // namespace volley::judging
