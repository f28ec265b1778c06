#include "support/workloads/swings.hpp"

#include <cstddef>

namespace volley::support {
namespace {

constexpr double bat_length = 0.84;
constexpr double contact_distance = swing_bat_radius + swing_ball_radius;

Point between(Point from, Point to, double share) { return from + (to - from) * share; }

struct Bat {
  Point knob_from, knob_to;
  Point axis, sideways;  // at the start: knob to tip, and the equally long vector it turns towards
  double degrees{};
  bool rigid{};

  Point axis_at(double time) const {
    return rigid ? turned(axis, sideways, degrees * time)
                 : between(axis, turned(axis, sideways, degrees), time);
  }
  Point point(double along, double time) const {
    const Point pivot = between(knob_from + axis * swing_pivot,
                                knob_to + turned(axis, sideways, degrees) * swing_pivot, time);
    return pivot + axis_at(time) * (along - swing_pivot);
  }
  Point velocity(double along, double time) const {
    constexpr double step = 1e-5;  // a central difference, good to about step^2
    return (point(along, time + step) - point(along, time - step)) / (2 * step);
  }
};

Bat random_bat(Random& random, double length, double degrees, bool rigid) {
  const Point knob = random.within(1);
  const Point knob_to = knob + random.within(0.15);
  const Point axis = random.direction();
  return {knob, knob_to, axis * length, random.perpendicular(axis) * length, degrees, rigid};
}

double random_turn(Random& random) { return random.uniform(5, 35); }
double random_travel(Random& random) { return random.uniform(0.3, 0.75); }

/// The ball covers `travel` in the frame and is at `through` at `time`.
Swing with_ball(const Bat& bat, Point through, double time, Point travel) {
  return {bat.knob_from,
          bat.knob_to,
          bat.knob_from + bat.axis,
          bat.knob_to + bat.axis_at(1),
          through - travel * time,
          through + travel * (1 - time)};
}

Swing pass(Random& random, const Bat& bat, double distance) {
  const double time = random.uniform();
  const double along = random.uniform(-0.1, 1.1);
  const Point through = bat.point(along, time) + random.within(distance);
  const double travel = random_travel(random);
  return with_ball(bat, through, time, random.direction() * travel);
}

/// At a random time the ball is barely inside or outside the bat's side, and moving at a tangent
/// to it: in any such direction, or along the axis.
Swing tangent(Random& random, const Bat& bat, bool along_axis) {
  const double time = random.uniform();
  const double along = random.uniform();
  const Point axis = unit(bat.axis_at(time));
  const Point normal = random.perpendicular(axis);
  const double side = random.sign();
  const double distance = contact_distance * (1 + side * random.log_uniform(1e-6, 1e-2));
  const Point heading = along_axis ? axis * random.sign() : random.perpendicular(normal);
  const Point travel = bat.velocity(along, time) + heading * random_travel(random);
  return with_ball(bat, bat.point(along, time) + normal * distance, time, travel);
}

}  // namespace

Swing passing_swing(Random& random, double distance) {
  const double degrees = random_turn(random);
  return pass(random, random_bat(random, bat_length, degrees, false), distance);
}

Swing hard_swing(Random& random, bool rigid) {
  switch (random.below(3)) {
    case 0: {
      const double degrees = random_turn(random);
      return tangent(random, random_bat(random, bat_length, degrees, rigid), false);
    }
    case 1: {
      // The less the bat turns, the longer the ball stays at its surface.
      const double degrees = random.log_uniform(1e-3, 35);
      return tangent(random, random_bat(random, bat_length, degrees, rigid), true);
    }
    default: {
      const double length = random.log_uniform(1e-6, 1e-2);
      const double degrees = random.uniform(0, 170);
      return pass(random, random_bat(random, length, degrees, rigid), 0.14);
    }
  }
}

std::array<double, 5> side_quartic(const Swing& swing) {
  // |w x d|^2 - R^2 |d|^2, with w = ball - knob and d = tip - knob both linear in time.
  const Point w0 = swing.ball_from - swing.knob_from;
  const Point w1 = swing.ball_to - swing.knob_to - w0;
  const Point d0 = swing.tip_from - swing.knob_from;
  const Point d1 = swing.tip_to - swing.knob_to - d0;
  const Point moment[] = {cross(w0, d0), cross(w0, d1) + cross(w1, d0), cross(w1, d1)};
  const Point reach[] = {d0 * contact_distance, d1 * contact_distance, {}};
  std::array<double, 5> coefficients{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      coefficients[i + j] += dot(moment[i], moment[j]) - dot(reach[i], reach[j]);
    }
  }
  return coefficients;
}

}  // namespace volley::support
