// A family is a kind of swing, a kind of encounter with it, and a placing in space and units.
#include "scalar_ref/contact/bat_ball.hpp"
#include "tests/judge/dice.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::BatBallRow<double>;
using scalar_ref::blend;

struct Swing {
  Point pivot_travel{};
  Point forward{};  // the axis at the start; unit
  Point towards{};  // where a quarter turn would take it
  double degrees{};
  double length_from = 0.84;
  double length_to = 0.84;
  double ball_radius = 0.0366;
  double bat_radius = 0.033;
  double knob_radius = 0.033;
  bool rigid{};
  double pivot{};

  Point turned_by(double share) const { return turned(forward, towards, degrees * share); }
  Point axis(double time) const {
    if (rigid) return turned_by(time) * blend(length_from, length_to, time);
    return blend(forward * length_from, turned_by(1) * length_to, time);
  }
  /// The point of the axis at `along`. The knob starts at the origin.
  Point on_axis(double time, double along) const {
    return forward * (length_from * pivot) + pivot_travel * time + axis(time) * (along - pivot);
  }
  Point velocity(double time, double along) const {
    if (!rigid) return on_axis(1, along) - on_axis(0, along);
    const Point spin = cross(forward, towards) * (degrees * std::numbers::pi / 180);
    const Point rate = turned_by(time) * (length_to - length_from) + cross(spin, axis(time));
    return pivot_travel + rate * (along - pivot);
  }
  double reach(double along) const { return ball_radius + blend(knob_radius, bat_radius, along); }
};

// Swings: each changes an ordinary one.

void ordinary(Swing& /*swing*/, Dice& /*dice*/) {}

void no_turn(Swing& swing, Dice& dice) {
  swing.degrees = dice.or_zero(dice.log_uniform(dice.eps, 1), 0.5);
  if (dice.chance(0.3)) swing.pivot_travel = {};
}

void any_turn(Swing& swing, Dice& dice) { swing.degrees = dice.uniform(0, 179); }

void wide_turn(Swing& swing, Dice& dice) {
  swing.degrees = dice.pick({170.0, 178.99, dice.uniform(170, 179), dice.uniform(170, 179),
                             179 + 50 * dice.nudge(), 180 - std::abs(dice.nudge())});
}

void short_bat(Swing& swing, Dice& dice) {
  const auto length = [&] {
    const double tiny = dice.log_uniform(dice.chance(0.9) ? dice.eps : dice.tiniest, 0.1);
    return dice.or_zero(tiny, swing.rigid ? 0.05 : 0.3);
  };
  any_turn(swing, dice);
  const std::uint64_t which = dice.below(3);
  if (which != 0) swing.length_from = length();
  if (which != 1) swing.length_to = length();
  if (dice.chance(0.3)) swing.pivot_travel = {};
}

/// A linear bat passes through, or very near, zero length. A rigid one turns as far as it may.
void through_zero(Swing& swing, Dice& dice) {
  swing.degrees = (swing.rigid ? 178.9 : 180) - dice.or_zero(dice.log_uniform(dice.eps, 10));
  swing.length_to = dice.pick({0.84, dice.log_uniform(0.001, 2)});
}

void tapered(Swing& swing, Dice& dice) {
  any_turn(swing, dice);
  swing.knob_radius = dice.pick({0.012, 0.0, dice.uniform(0, 0.2)});
  swing.bat_radius = dice.pick({0.033, dice.or_zero(dice.uniform(0, 0.2))});
  swing.length_to = dice.pick({0.84, dice.uniform(0.3, 1.5)});
}

/// The radii differ by about the bat's length, or by more.
void steep_taper(Swing& swing, Dice& dice) {
  swing.degrees = dice.or_zero(dice.uniform(0, 179));
  swing.length_from = dice.log_uniform(0.02, 0.84);
  swing.length_to = swing.length_from * dice.pick({1.0, dice.log_uniform(0.2, 5)});
  (dice.chance(0.5) ? swing.knob_radius : swing.bat_radius) +=
      swing.length_from * dice.pick({1 + dice.nudge(), dice.uniform(0.5, 2)});
}

void thin(Swing& swing, Dice& dice) {
  const auto radius = [&] { return dice.or_zero(dice.log_uniform(dice.eps * 4, 0.003), 0.3); };
  swing.degrees = dice.or_zero(dice.uniform(0, 179), 0.1);
  swing.ball_radius = radius();
  swing.bat_radius = radius();
  swing.knob_radius = dice.pick({swing.bat_radius, radius()});
}

/// Every length on a scale of its own.
void mixed_sizes(Swing& swing, Dice& dice) {
  const auto size = [&] {
    return dice.pick({dice.log_uniform(1e-3, 10), dice.log_uniform(dice.eps, 100)});
  };
  any_turn(swing, dice);
  swing.pivot_travel = dice.of_length(size() * 100);
  for (double* length : {&swing.length_from, &swing.length_to, &swing.ball_radius,
                         &swing.bat_radius, &swing.knob_radius}) {
    *length = size();
  }
}

using ChangeSwing = void (*)(Swing&, Dice&);

void any_swing(Swing& swing, Dice& dice) {
  dice.pick<ChangeSwing>({ordinary, no_turn, any_turn, wide_turn, short_bat, through_zero, tapered,
                          steep_taper, thin, mixed_sizes})(swing, dice);
}

// Encounters: each gives the ball's path.

struct Path {
  Point from, to;
};

Path through(Point point, double time, Point travel) {
  return {point - travel * time, point + travel * (1 - time)};
}

/// A place on the bat that moves with it.
struct Spot {
  double along{};
  double degrees_around{};  // the axis, from the spin axis
  double past_rim{};        // on an end's sphere: 0 at the side, 1 at the pole
};

Spot any_spot(Dice& dice) {
  const double around =
      dice.pick({dice.uniform(-180, 180), dice.uniform(-180, 180), 90 * dice.whole(2)});
  if (dice.chance(0.6)) return {dice.uniform(), around, 0};
  return {dice.pick({0.0, 1.0}), around, dice.pick({dice.uniform(), std::abs(dice.nudge()), 1.0})};
}

struct Touch {
  Point centre;  // of a ball that touches the bat
  Point normal;
  Point ridge;  // the tangent that runs towards the tip
};

/// `clearance` is a share of the bat's size.
Touch touch(const Swing& swing, double time, Spot spot, double clearance) {
  const Point axis = swing.axis(time);
  const double bat_length = length(axis);
  const Point forward = bat_length > 1e-100 ? axis / bat_length : swing.forward;
  const Point up = cross(swing.forward, swing.towards);
  const Point outward = turned(up, cross(forward, up), spot.degrees_around);
  const double taper = swing.bat_radius - swing.knob_radius;
  double lean = -taper / std::max({bat_length, std::abs(taper), 1e-100});
  if (std::abs(lean) == 1) spot.along = taper > 0 ? 1 : 0;
  lean = blend(lean, spot.along == 1 ? 1.0 : -1.0, spot.past_rim);
  const double upright = std::sqrt(std::max(0.0, 1 - lean * lean));
  const Point normal = forward * lean + outward * upright;
  const double size = swing.length_from + swing.length_to + swing.reach(0.5);
  return {swing.on_axis(time, spot.along) + normal * (swing.reach(spot.along) + clearance * size),
          normal, forward * upright - outward * lean};
}

Path passing_within(const Swing& swing, Dice& dice, double distance, double travel) {
  const double time = dice.uniform();
  const Point aim = swing.on_axis(time, dice.uniform(-0.1, 1.1));
  const Point point = aim + dice.within(distance);
  return through(point, time, dice.of_length(travel));
}

Path near(const Swing& swing, Dice& dice) {
  return passing_within(swing, dice, 2 * swing.reach(0.5),
                        dice.or_zero(dice.uniform(0.3, 0.75), 0.1));
}

Path far(const Swing& swing, Dice& dice) {
  return passing_within(swing, dice, 2, dice.uniform(0.3, 0.75));
}

Path bullet(const Swing& swing, Dice& dice) {
  return passing_within(swing, dice, 2 * swing.reach(0.5), 30);
}

/// Tangent to the surface, a little inside or outside it.
Path tangent(const Swing& swing, Dice& dice, double share_across) {
  const double time = dice.chance(0.1) ? dice.pick({0.0, 1.0}) : dice.uniform();
  const Spot spot = any_spot(dice);
  const Touch at = touch(swing, time, spot, dice.nudge());
  const Point way = at.ridge * dice.uniform(-1, 1) + cross(at.normal, at.ridge) * share_across;
  const double speed = dice.pick({dice.uniform(0, 2), dice.log_uniform(1e-4, 30)});
  return through(at.centre, time, swing.velocity(time, spot.along) + way * speed);
}

Path graze(const Swing& swing, Dice& dice) { return tangent(swing, dice, dice.uniform(-1, 1)); }

Path sliding(const Swing& swing, Dice& dice) { return tangent(swing, dice, dice.nudge()); }

/// Down the axis into an end, or beside it.
Path along_axis(const Swing& swing, Dice& dice) {
  const double aside = swing.reach(0.5) * dice.pick({0.0, dice.uniform(0, 2), 1 + dice.nudge()});
  const Point offset = dice.perpendicular(swing.forward) * aside;
  const Path path{swing.on_axis(0, dice.uniform(-2, -0.1)) + offset,
                  swing.on_axis(1, dice.uniform(1.1, 3)) + offset};
  if (dice.chance(0.5)) return path;
  return {swing.on_axis(0, dice.uniform(1.1, 3)) + offset,
          swing.on_axis(1, dice.uniform(-2, 1)) + offset};
}

/// Just touching at the frame's start or end.
Path at_frame_edge(const Swing& swing, Dice& dice) {
  const double time = dice.pick({0.0, 1.0});
  const Spot spot = any_spot(dice);
  const Touch at = touch(swing, time, spot, dice.nudge());
  const Point relative = dice.within(dice.log_uniform(1e-3, 3));
  return through(at.centre, time, swing.velocity(time, spot.along) + relative);
}

/// At nearly the same spot at two times, so that the gap stays near zero while the bat turns.
Path orbiting(const Swing& swing, Dice& dice) {
  const double first = dice.or_zero(dice.uniform(0, 0.7), 0.4);
  const double second = first + (1 - first) * dice.pick({1.0, dice.log_uniform(0.003, 1)});
  Spot spot = any_spot(dice);
  const Point from = touch(swing, first, spot, dice.nudge()).centre;
  spot.degrees_around += dice.or_zero(dice.nudge() * 1000, 0.5);
  const Point to = touch(swing, second, spot, dice.nudge()).centre;
  return through(from, first, (to - from) / (second - first));
}

/// Carried along beside the pivot, where turning hardly changes the gap.
Path at_pivot(const Swing& swing, Dice& dice) {
  Spot spot{std::clamp(swing.pivot + dice.nudge(), 0.0, 1.0), dice.nudge() * 1000, 0};
  if ((spot.along == 0 || spot.along == 1) && dice.chance(0.7)) {
    spot = {spot.along, dice.uniform(-180, 180), dice.uniform()};
  }
  const Point centre = touch(swing, 0, spot, std::abs(dice.nudge())).centre;
  return through(centre, 0, swing.pivot_travel + dice.within(dice.nudge()));
}

/// The centre is on the axis, or all but, at the start or later.
Path on_axis(const Swing& swing, Dice& dice) {
  const double time = dice.or_zero(dice.uniform(), 0.6);
  const Point point = swing.on_axis(time, dice.pick({0.0, 1.0, dice.uniform(), dice.uniform()}));
  const Point beside = point + dice.within(dice.or_zero(dice.nudge()));
  return through(beside, time, dice.within(1));
}

using MakePath = Path (*)(const Swing&, Dice&);

Path any_encounter(const Swing& swing, Dice& dice) {
  return dice.pick<MakePath>({near, near, near, bullet, graze, graze, sliding, along_axis,
                              at_frame_edge, orbiting, at_pivot, on_axis})(swing, dice);
}

// Placings.

constexpr scalar_ref::Vec3<double> Row::*positions[] = {
    &Row::knob_from, &Row::knob_to, &Row::tip_from, &Row::tip_to, &Row::ball_from, &Row::ball_to};
constexpr double Row::*radii[] = {&Row::ball_radius, &Row::bat_radius, &Row::knob_radius};

void scale_lengths(Row& row, double factor) {
  for (const auto position : positions) row.*position = row.*position * factor;
  for (const auto radius : radii) row.*radius *= factor;
}

void as_it_is(Row& /*row*/, Dice& /*dice*/) {}

void far_from_origin(Row& row, Dice& dice) {
  const auto shift = vec3(dice.of_length(10000));
  for (const auto position : positions) row.*position = row.*position + shift;
}

void units(Row& row, Dice& dice) {
  scale_lengths(row, dice.log_uniform(1e-4, 1e6));
  row.duration = dice.log_uniform(0.01, 10);
}

void range_corners(Row& row, Dice& dice) {
  const double size = dice.extreme(dice.low, dice.high);
  scale_lengths(row, size / std::max(row.scale(), 1e-9));
  row.duration = dice.extreme(std::max(dice.low, 4 * size / dice.high),
                              std::clamp(size / dice.low / 100, 4 * dice.low, dice.high));
}

void beyond_range(Row& row, Dice& dice) {
  row.duration = dice.any_size();
  if (dice.chance(0.5)) return scale_lengths(row, dice.extreme(dice.tiniest, dice.largest));
  for (const auto position : positions) {
    if (dice.chance(0.3)) row.*position = vec3(dice.any_point());
  }
  for (const auto radius : radii) {
    if (dice.chance(0.2)) row.*radius = dice.any_size();
  }
}

/// Small whole numbers in place of the row, for exact touches, parallels and zeros.
void lattice(Row& row, Dice& dice) {
  const int reach = dice.pick({1, 1, 2, 3});
  const bool flat = dice.chance(0.5);
  for (const auto position : positions) {
    row.*position = vec3(dice.lattice_point(reach));
    if (flat) (row.*position).z = 0;
  }
  if (dice.chance(0.3)) row.knob_to = row.knob_from;
  if (dice.chance(0.3)) row.tip_to = row.tip_from + (row.knob_to - row.knob_from);
  for (const auto radius : radii) row.*radius = dice.pick({0.0, 0.0, 0.25, 0.5, 0.5, 1.0});
}

void lattice_or_not(Row& row, Dice& dice) {
  if (dice.chance(0.3)) lattice(row, dice);
}

void four_millimetres(Swing& swing, Dice& dice) {
  if (dice.chance(0.5)) tapered(swing, dice);
  swing.ball_radius = dice.pick({0.002, 0.004});
}

enum class Finish : std::uint8_t { none, two_dimensions, bad_values };

struct Kind {
  const char* name;
  ChangeSwing change_swing;
  MakePath make_path;
  void (*place)(Row&, Dice&) = as_it_is;
  Finish finish = Finish::none;
};

constexpr Kind kinds[] = {
    {"near", ordinary, near},
    {"far", any_turn, far},
    {"any_turn", any_turn, any_encounter},
    {"no_turn", no_turn, any_encounter},
    {"wide_turn", wide_turn, any_encounter},
    {"zero_length", short_bat, any_encounter},
    {"through_zero", through_zero, any_encounter},
    {"taper", tapered, any_encounter},
    {"steep_taper", steep_taper, any_encounter},
    {"thin", thin, any_encounter},
    {"mixed_sizes", mixed_sizes, any_encounter},
    {"bullet", four_millimetres, bullet},
    {"graze", any_swing, graze},
    {"sliding", any_swing, sliding},
    {"along_axis", any_swing, along_axis},
    {"frame_edge", any_swing, at_frame_edge},
    {"orbiting", any_swing, orbiting},
    {"at_pivot", any_swing, at_pivot},
    {"on_axis", any_swing, on_axis},
    {"lattice", ordinary, near, lattice},
    {"far_from_origin", any_swing, any_encounter, far_from_origin},
    {"units", any_swing, any_encounter, units},
    {"range_corners", any_swing, any_encounter, range_corners},
    {"beyond_range", any_swing, any_encounter, beyond_range},
    {"two_dimensions", any_swing, any_encounter, lattice_or_not, Finish::two_dimensions},
    {"bad_values", any_swing, near, as_it_is, Finish::bad_values},
};

Row make_row(const Kind& kind, Dice& dice, bool rigid, double pivot) {
  Swing swing{.pivot_travel = dice.within(0.15),
              .forward = dice.direction(),
              .rigid = rigid,
              .pivot = pivot};
  swing.towards = dice.perpendicular(swing.forward);
  if (dice.chance(0.15)) {  // on the axes, where more is exact
    swing.forward = dice.along_an_axis();
    swing.towards = {swing.forward.z, swing.forward.x, swing.forward.y};
  }
  swing.degrees = dice.uniform(5, 35);
  kind.change_swing(swing, dice);
  const Path path = kind.make_path(swing, dice);
  Row row{vec3(swing.on_axis(0, 0)),
          vec3(swing.on_axis(1, 0)),
          vec3(swing.on_axis(0, 1)),
          vec3(swing.on_axis(1, 1)),
          vec3(path.from),
          vec3(path.to),
          swing.ball_radius,
          swing.bat_radius,
          swing.knob_radius,
          dice.pick({1.0, 1.0 / 30, 1.0 / 90}),
          rigid ? scalar_ref::Motion::rigid : scalar_ref::Motion::linear,
          pivot};
  kind.place(row, dice);
  return row;
}

template <class T>
Batch<T> swings(const Kind& kind, bool rigid, std::size_t count, support::Random& random) {
  Dice dice = Dice::for_precision<T>(random);
  // In steps of 2^-10, so that float holds it.
  const double any_pivot = static_cast<double>(dice.below(3073)) / 1024 - 1;
  const double pivot = rigid ? dice.pick({0.0, 0.0, 0.5, 1.0, -1.0, 2.0, any_pivot, any_pivot}) : 0;
  std::vector<Row> rows(count);
  for (Row& row : rows) row = make_row(kind, dice, rigid, pivot);
  Batch<T> batch("bat_ball", count);
  support::write_inputs(rows, batch.inputs);
  if (kind.finish == Finish::bad_values) spoil(batch.inputs, dice);
  return kind.finish == Finish::two_dimensions ? in_two_dimensions(batch) : batch;
}

std::string_view rigid_name(const Kind& kind) {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> list;
    for (const Kind& each : kinds) list.push_back(std::string("rigid_") + each.name);
    return list;
  }();
  return names[static_cast<std::size_t>(&kind - kinds)];
}

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::bat_ball>::recipes() {
  std::vector<Recipe<T>> recipes;
  for (const bool rigid : {false, true}) {
    for (const Kind& kind : kinds) {
      const auto make = [&kind, rigid](std::size_t rows, support::Random& random) {
        return swings<T>(kind, rigid, rows, random);
      };
      recipes.push_back({rigid ? rigid_name(kind) : kind.name, make, rigid ? 0.5 : 1});
    }
  }
  return recipes;
}

VOLLEY_INSTANTIATE_RECIPES(bat_ball);

}  // namespace volley::judging
