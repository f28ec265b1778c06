// Random rows that know their precision and range. Rows are made in double and
// then rounded. Draw once per statement or inside braces, so that compilers agree on the order.
#pragma once

#include <cstring>
#include <initializer_list>
#include <limits>

#include "support/batch/rows.hpp"
#include "tests/judge/suite.hpp"

namespace volley::judging {

using support::Point;

inline scalar_ref::Vec3<double> vec3(Point point) { return scalar_ref::vec3_cast<double>(point); }

/// Random numbers that know the precision they are drawn for.
class Dice : public support::Random {
 public:
  template <class T>
  static Dice for_precision(support::Random& random) {
    using Limits = std::numeric_limits<T>;
    return {support::Random(random.bits()), Limits::epsilon(), range_low<T>, range_high<T>,
            Limits::denorm_min(),           Limits::max()};
  }

  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }
  double or_zero(double value, double probability = 0.25) {
    return chance(probability) ? 0 : value;
  }
  double whole(int reach) { return static_cast<double>(below(2U * reach + 1)) - reach; }
  Point lattice_point(int reach) { return {whole(reach), whole(reach), whole(reach)}; }
  Point of_length(double size) { return direction() * size; }
  Point along_an_axis() {
    const double way = sign();
    return pick<Point>({{way, 0, 0}, {0, way, 0}, {0, 0, way}});
  }

  /// A small relative change of either sign, often about the size of the tolerance.
  double nudge() {
    const double size = chance(0.5) ? log_uniform(eps / 2, eps * 1024) : log_uniform(eps, 0.01);
    return or_zero(sign() * size, 0.1);
  }
  /// Between `least` and `most`, and often next to one of them.
  double extreme(double least, double most) {
    const double inset = uniform(1.01, 2);
    return pick({least * inset, most / inset, log_uniform(least, most)});
  }
  /// A size anywhere among the finite numbers, or an ordinary one.
  double any_size() { return chance(0.5) ? uniform(0, 2) : extreme(tiniest, largest); }
  Point any_point() { return of_length(any_size()); }

  double eps;
  double low, high;  // the promised range
  double tiniest, largest;

 private:
  Dice(support::Random random, double precision, double range_from, double range_to, double least,
       double most)
      : Random(random),
        eps(precision),
        low(range_from),
        high(range_to),
        tiniest(least),
        largest(most) {}
};

/// In about half of the rows, gives one component of one real field a bad or extreme value.
template <class T>
void spoil(support::Columns<T>& columns, Dice& dice) {
  using Limits = std::numeric_limits<T>;
  const auto fields = columns.table().fields;
  for (std::size_t row = 0; row < columns.rows(); ++row) {
    const schema::Field& field = fields[dice.below(fields.size())];
    if (field.width() == 0 || field.element != schema::Element::real || dice.chance(0.4)) continue;
    const T value = dice.pick<T>({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), -1,
                                  0, -T(0), Limits::denorm_min(), -Limits::denorm_min(),
                                  Limits::max(), Limits::lowest()});
    if (!columns.has(field.name)) columns.add(field.name);
    const std::size_t slot = columns.table().slot(field.name) + dice.below(field.width());
    std::memcpy(columns.data(slot) + row * sizeof value, &value, sizeof value);
  }
}

/// Drops z from every vector, in and out.
template <class T>
Batch<T> in_two_dimensions(const Batch<T>& batch) {
  Batch<T> flat(batch.kernel().name, batch.rows(), batch.targets.rows());
  const auto copy = [](const support::Columns<T>& from, support::Columns<T>& to) {
    for (const schema::Field& field : from.table()) {
      if (field.width() == 0) to.set_option(field.name, from.option(field.name));
      if (!from.has(field.name)) continue;
      to.add(field.name, 2);
      for (std::size_t axis = 0; axis < field.width(); ++axis) {
        support::write_column(to, field.name, axis, support::read_column(from, field.name, axis));
      }
    }
  };
  copy(batch.inputs, flat.inputs);
  copy(batch.targets, flat.targets);
  for (const schema::Field& field : flat.outputs.table()) flat.outputs.add(field.name, 2);
  return flat;
}

}  // namespace volley::judging
