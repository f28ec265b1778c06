// What the families of the flight kernels draw their rows from. Nothing here calls libm, and a
// statement draws once, or inside braces: compilers order operands differently.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "scalar_ref/flight/crossing.hpp"
#include "scalar_ref/math/series_functions.hpp"
#include "support/batch/rows.hpp"
#include "tests/judge/suite.hpp"

namespace volley::judging {

using Vector = scalar_ref::Vec3<double>;

using scalar_ref::SeriesFunctions;
using Model = scalar_ref::FlightModel<double, SeriesFunctions>;
using Moment = scalar_ref::Moment<double>;

/// What rows depend on in the type that stores them.
struct Precision {
  double eps{};
  double tiniest{};
  double largest{};
  scalar_ref::PromisedRange range{};
};

template <class T>
inline constexpr Precision precision_of{
    std::numeric_limits<T>::epsilon(), std::numeric_limits<T>::denorm_min(),
    std::numeric_limits<T>::max(), scalar_ref::promised_range<T>};

/// The rows of one batch, which share its per-call options.
class Draw : public Precision {
 public:
  Draw(support::Random& source, const Precision& precision) : Precision(precision), random(source) {
    if (random.chance(0.625)) {
      options_.integrator = static_cast<scalar_ref::Integrator>(1 + random.below(7));
      // Rounded to 21 bits, so that both precisions store it exactly.
      const double step = one_of({1.0 / 30, 1.0 / 60, 1.0 / 120, 0.02, 0.001, 0.25});
      const double spread = step * 0x1p32;
      options_.step = (spread + step) - spread;
    }
    drag_share_ = one_of({0, 0, 0.6, 0.6, 1});
    sense = static_cast<scalar_ref::Sense>(random.below(3));
  }

  double one_of(std::initializer_list<double> values) {
    return values.begin()[random.below(values.size())];
  }
  bool chance(double probability) { return random.chance(probability); }
  double uniform(double low, double high) { return random.uniform(low, high); }
  /// Spread evenly over the orders of magnitude.
  double size(double low, double high) { return random.log_uniform(low, high); }
  double signed_size(double low, double high) {
    const double sign = random.sign();
    return sign * size(low, high);
  }
  /// `value`, or with the given chance 0.
  double or_zero(double probability, double value) { return chance(probability) ? 0 : value; }
  /// A relative offset that is 0, lost in rounding, or barely beyond it.
  double nudge(double most = 1e-2) { return or_zero(0.1, signed_size(eps / 4, most)); }
  /// Zero, an edge of the promised range, or anything between.
  double promised_size() {
    if (chance(0.25)) return 0;
    if (chance(0.5)) return one_of({range.low * 1.001, range.high * 0.3});
    return size(range.low * 1.001, range.high * 0.3);
  }
  /// Zero, or anything that the type can hold.
  double any_size() { return or_zero(0.15, size(tiniest, largest)); }
  /// The same, but with a square that a double can hold, as the judges need.
  double wild_size() {
    return or_zero(0.15, size(std::max(tiniest, 1e-130), std::min(largest, 1e130)));
  }

  Vector direction() { return scalar_ref::vec3_cast<double>(random.direction()); }
  Vector within(double radius) { return scalar_ref::vec3_cast<double>(random.within(radius)); }
  Vector of_length(double length) { return (chance(0.25) ? axis() : direction()) * length; }
  Vector axis() {
    const double sign = random.sign();
    const std::uint64_t index = random.below(3);
    return {index == 0 ? sign : 0, index == 1 ? sign : 0, index == 2 ? sign : 0};
  }
  /// A vector of the given length at right angles to `normal`.
  Vector across(const Vector& normal, double length) {
    return unit(cross(normal, direction())) * length;
  }
  /// Usually an axis, as in games.
  Vector up() { return chance(0.7) ? axis() : direction(); }

  /// A row with this batch's options, the given gravity, and no drag or one from 1e-7 to 0.8.
  template <class Row>
  Row row(const Vector& gravity) {
    Row made;
    static_cast<scalar_ref::Medium<double>&>(made) = options_;
    made.gravity = gravity;
    if (chance(drag_share_)) made.drag = chance(0.5) ? size(1e-7, 0.8) : uniform(0.01, 0.8);
    return made;
  }

  /// A drag that leaves about the share `retention` of the velocity after a step.
  double drag_for(double retention) const {
    using enum scalar_ref::Integrator;
    const double log_retention = SeriesFunctions::log_of_one_plus(retention - 1);
    const double step = options_.step;
    if (options_.integrator == exact) return -30 * log_retention;
    if (options_.integrator == box2d_2 || options_.integrator == box2d_3)
      return (1 / retention - 1) / step;
    if (options_.integrator != bullet_physics) return (1 - retention) / step;
    return 1 - std::max(SeriesFunctions::exponential(log_retention / step), eps);
  }
  /// From a tenth of the velocity lost in a step, to more than is valid.
  double heavy_drag() { return drag_for(chance(0.5) ? size(0.009, 0.9) : 0.01 * (1 + nudge(0.1))); }
  /// Anything up to the top of the range that the integrator may accept.
  double promised_drag() {
    const double most =
        options_.integrator == scalar_ref::Integrator::exact ? range.high * 0.99 : drag_for(0.011);
    return or_zero(0.3, size(chance(0.2) ? tiniest : range.low * 1e-3, most));
  }

  /// Puts NaN, an infinity, or a negative, tiny or huge value into one of a row's numbers.
  template <class Row>
  Row spoilt(Row row) {
    std::vector<double*> numbers;
    support::each_member<Row>(
        [&]<class Value, class Owner>(std::string_view name, Value Owner::*member) {
          if constexpr (std::is_same_v<Value, double>) {
            if (name != "step" && name != "tolerance") numbers.push_back(&(row.*member));
          } else if constexpr (std::is_same_v<Value, Vector>) {
            for (auto axis : {&Vector::x, &Vector::y, &Vector::z})
              numbers.push_back(&(row.*member.*axis));
          }
        });
    std::sort(numbers.begin(), numbers.end());  // into the order of their declaration
    const double value = one_of({std::numeric_limits<double>::quiet_NaN(), schema::infinity,
                                 -schema::infinity, -1, 0, tiniest, -tiniest, largest, -largest});
    *numbers[random.below(numbers.size())] = value;
    return row;
  }

  support::Random& random;
  scalar_ref::Sense sense{};

 private:
  scalar_ref::Medium<double> options_;
  double drag_share_{};
};

template <class Row>
struct RowFamily {
  std::string_view name;
  Row (*make)(Draw& draw);
};

/// A recipe for each of `families`.
template <class T, class Row, std::size_t count>
std::vector<Recipe<T>> recipes_of(std::string_view kernel,
                                  const RowFamily<Row> (&families)[count]) {
  std::vector<Recipe<T>> recipes;
  for (const RowFamily<Row>& family : families) {
    const auto make = [kernel, family](std::size_t rows, support::Random& random) {
      Draw draw(random, precision_of<T>);
      std::vector<Row> made(rows);
      for (Row& row : made) row = family.make(draw);
      Batch<T> batch(kernel, rows);
      support::write_inputs(made, batch.inputs);
      return batch;
    };
    recipes.push_back({family.name, make});
  }
  return recipes;
}

using Size = double (Draw::*)();

template <class Row>
Row thrown_ball(Draw& draw) {
  Row row = draw.row<Row>(draw.up() * -9.81);
  row.position = draw.within(draw.one_of({0, 3, 50}));
  row.velocity = draw.within(draw.one_of({0, 5, 40, 40, 1200}));
  return row;
}

/// Every size on its own from `size`, so that one row mixes the extremes.
template <class Row>
Row ball_of_sizes(Draw& draw, Size size) {
  Row row = draw.row<Row>(draw.of_length((draw.*size)()));
  row.drag = draw.promised_drag();
  row.position = draw.of_length((draw.*size)());
  row.velocity = draw.of_length((draw.*size)());
  return row;
}

}  // namespace volley::judging
