// A family is a kind of stroke, a kind of encounter with it, and a placing in space and units.
#include <numbers>

#include "scalar_ref/contact/paddle_ball.hpp"
#include "support/workloads/rotations.hpp"
#include "tests/judge/dice.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::PaddleBallRow<double>;
using support::rotated;
using support::Rotation;
using support::rotation_about;
using support::turned;

/// The centre starts at the origin.
struct Stroke {
  Point travel{};
  Rotation start{};
  Point axis{};  // of the turn, on the paddle's axes
  double degrees{};
  Point half_size{0.08, 0.08, 0.005};
  double corner_radius = 0.08;
  double ball_radius = 0.02;

  double size() const { return length(half_size) + ball_radius; }
  Point spin() const { return axis * (degrees * std::numbers::pi / 180); }
  Rotation rotation(double time) const { return start * rotation_about(axis, degrees * time); }
  Point place(double time, Point local) const {
    return travel * time + rotated(rotation(time), local);
  }
  /// Of a point that moves at `local_velocity` on the paddle's axes.
  Point velocity(double time, Point local, Point local_velocity = {}) const {
    return travel + rotated(rotation(time), cross(spin(), local) + local_velocity);
  }
};

// Strokes: each changes an ordinary one.

void disc(Stroke& /*stroke*/, Dice& /*dice*/) {}

void round_corners(Stroke& stroke, Dice& dice) {
  const double share = dice.pick(
      {0.0, 1.0, dice.uniform(), dice.log_uniform(dice.eps, 1), 1 - dice.log_uniform(dice.eps, 1)});
  stroke.corner_radius = share * std::min(stroke.half_size.x, stroke.half_size.y);
}

void any_turn(Stroke& stroke, Dice& dice) {
  stroke.degrees = dice.uniform(0, 180);
  stroke.half_size = dice.pick<Point>({stroke.half_size, {0.13, 0.17, 0.01}, {0.3, 0.05, 0.1}});
  round_corners(stroke, dice);
}

void no_turn(Stroke& stroke, Dice& dice) {
  any_turn(stroke, dice);
  stroke.degrees = dice.or_zero(dice.log_uniform(dice.eps, 1), 0.5);
}

void half_turn(Stroke& stroke, Dice& dice) {
  any_turn(stroke, dice);
  stroke.degrees = dice.pick({dice.uniform(170, 180), 180 - 100 * std::abs(dice.nudge())});
}

void no_thickness(Stroke& stroke, Dice& dice) {
  any_turn(stroke, dice);
  stroke.half_size.z = 0;
  stroke.ball_radius = dice.pick({0.02, 0.0, dice.log_uniform(dice.eps / 4, 0.002)});
}

/// Rods, points and slivers: every length on a scale of its own, or 0.
void mixed_sizes(Stroke& stroke, Dice& dice) {
  const auto size = [&] {
    return dice.or_zero(dice.pick({dice.uniform(), dice.log_uniform(dice.eps, 10)}));
  };
  stroke.degrees = dice.uniform(0, 180);
  stroke.half_size = {size(), size(), size()};
  stroke.ball_radius = size();
  round_corners(stroke, dice);
}

using ChangeStroke = void (*)(Stroke&, Dice&);

void any_stroke(Stroke& stroke, Dice& dice) {
  dice.pick<ChangeStroke>({disc, any_turn, no_turn, half_turn, no_thickness, mixed_sizes})(stroke,
                                                                                           dice);
}

/// About an axis of the shape, or all but, so that the turn hardly changes a gap.
void twirl(Stroke& stroke, Dice& dice) {
  any_stroke(stroke, dice);
  const Point axis = dice.pick({Point{0, 0, 1}, dice.along_an_axis()});
  stroke.axis = unit(axis + dice.within(dice.pick({1.0, 1000.0}) * dice.nudge()));
}

void in_plane(Stroke& stroke, Dice& dice) {
  any_stroke(stroke, dice);
  stroke.start = rotation_about({0, 0, 1}, dice.uniform(0, 360));
  stroke.axis = {0, 0, dice.sign()};
}

// Encounters: each gives the ball's path.

struct Path {
  Point from, to;
};

Path through(Point point, double time, Point travel) {
  return {point - travel * time, point + travel * (1 - time)};
}

/// On the paddle's axes.
struct Touch {
  Point centre;  // of a ball that touches the paddle, give or take a nudge
  Point normal;
};

/// `tilt` is the normal's angle from the face's: 0 on the face, and 90 degrees on the side.
Touch touch(const Stroke& stroke, Dice& dice, double tilt) {
  const auto share = [&] { return dice.pick({dice.uniform(), 1.0, 1 - std::abs(dice.nudge())}); };
  const double bearing = dice.pick({0.0, 90.0, dice.uniform(0, 90), 90 * share()});
  const Point outward = bearing == 90 ? Point{0, 1, 0} : turned({1, 0, 0}, {0, 1, 0}, bearing);
  const Point normal = tilt == 90 ? outward : turned({0, 0, 1}, outward, tilt);
  const Point core = stroke.half_size - Point{1, 1, 0} * stroke.corner_radius;
  const Point on_core{core.x * (normal.x == 0 ? share() : 1),
                      core.y * (normal.y == 0 ? share() : 1),
                      core.z * (normal.z == 0 ? share() : 1)};
  const Point surface = on_core + outward * (stroke.corner_radius * (tilt == 0 ? share() : 1));
  const Point centre = surface + normal * (stroke.ball_radius + stroke.size() * dice.nudge());
  const Point signs{dice.sign(), dice.sign(), dice.sign()};
  const auto mirrored = [&](Point p) { return Point{p.x * signs.x, p.y * signs.y, p.z * signs.z}; };
  return {mirrored(centre), mirrored(normal)};
}

Touch any_touch(const Stroke& stroke, Dice& dice) {
  const double slight = 90 * std::abs(dice.nudge());
  return touch(stroke, dice, dice.pick({0.0, 90.0, dice.uniform(0, 90), slight, 90 - slight}));
}

Path passing(const Stroke& stroke, Dice& dice, double distance, double speed) {
  const double time = dice.uniform();
  const Point point = stroke.travel * time + dice.within(distance * stroke.size());
  return through(point, time, dice.of_length(speed));
}

Path near(const Stroke& stroke, Dice& dice) {
  return passing(stroke, dice, 1, dice.or_zero(dice.uniform(0.1, 0.5), 0.1));
}
Path far(const Stroke& stroke, Dice& dice) { return passing(stroke, dice, 12, 0.3); }
Path bullet(const Stroke& stroke, Dice& dice) {
  return passing(stroke, dice, 1, dice.log_uniform(3, 3000));
}

Path rim(const Stroke& stroke, Dice& dice) {
  const double time = dice.pick({0.0, 1.0, dice.uniform(), dice.uniform(), dice.uniform()});
  const Touch at = touch(stroke, dice, dice.uniform(0, 90));
  const Point inward = dice.within(0.3) - at.normal * 0.3;
  return through(stroke.place(time, at.centre), time, stroke.velocity(time, at.centre, inward));
}

Path graze(const Stroke& stroke, Dice& dice) {
  const double time = dice.chance(0.1) ? dice.pick({0.0, 1.0}) : dice.uniform();
  const Touch at = any_touch(stroke, dice);
  const Point way = dice.perpendicular(at.normal);
  const double speed = dice.pick({dice.uniform(), dice.log_uniform(1e-4, 30)});
  return through(stroke.place(time, at.centre), time,
                 stroke.velocity(time, at.centre, way * speed));
}

/// Carried along with the centre, or at the same spot of the paddle at both ends of the frame.
Path at_rest(const Stroke& stroke, Dice& dice, const Touch& at) {
  const Point from = stroke.place(0, at.centre);
  const Point to = dice.pick({from + stroke.travel, stroke.place(1, at.centre)});
  return {from, to + dice.within(stroke.size() * dice.or_zero(dice.nudge()))};
}
Path on_face(const Stroke& stroke, Dice& dice) {
  return at_rest(stroke, dice, touch(stroke, dice, 0));
}
Path hovering(const Stroke& stroke, Dice& dice) {
  return at_rest(stroke, dice, any_touch(stroke, dice));
}

/// The centre starts inside the paddle, often on one of its planes of symmetry.
Path inside(const Stroke& stroke, Dice& dice) {
  const auto within = [&](double half) { return half * dice.or_zero(dice.uniform(-1, 1)); };
  const Point half = stroke.half_size;
  const Point from = stroke.place(0, {within(half.x), within(half.y), within(half.z)});
  return through(from, 0, dice.within(0.3));
}

using MakePath = Path (*)(const Stroke&, Dice&);

Path any_encounter(const Stroke& stroke, Dice& dice) {
  return dice.pick<MakePath>(
      {near, near, near, bullet, rim, graze, graze, on_face, hovering, inside})(stroke, dice);
}

// Placings.

constexpr scalar_ref::Vec3<double> Row::*positions[] = {&Row::paddle_from, &Row::paddle_to,
                                                        &Row::ball_from, &Row::ball_to};
constexpr Rotation Row::*rotations[] = {&Row::rotation_from, &Row::rotation_to};

void scale_lengths(Row& row, double factor) {
  for (const auto position : positions) row.*position = row.*position * factor;
  row.half_size = row.half_size * factor;
  row.corner_radius *= factor;
  row.ball_radius *= factor;
}

void as_it_is(Row& /*row*/, Dice& /*dice*/) {}

void any_quaternions(Row& row, Dice& dice) {
  for (const auto rotation : rotations) {
    const double size =
        dice.pick({1.0, 1 + dice.nudge(), dice.extreme(dice.tiniest, dice.largest)});
    row.*rotation = row.*rotation * (dice.sign() * size);
  }
}

void far_from_origin(Row& row, Dice& dice) {
  const auto shift = vec3(dice.of_length(10000));
  for (const auto position : positions) row.*position = row.*position + shift;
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
  if (dice.chance(0.3)) row.half_size.z = dice.any_size();
  if (dice.chance(0.3)) row.ball_radius = dice.any_size();
}

/// Small whole numbers in place of the row, for exact touches, half turns and zeros.
void lattice(Row& row, Dice& dice) {
  const auto size = [&] { return dice.pick({0.0, 0.5, 1.0}); };
  for (const auto position : positions) row.*position = vec3(dice.lattice_point(2));
  for (const auto rotation : rotations)
    row.*rotation = {dice.whole(1), dice.whole(1), dice.whole(1), dice.whole(1)};
  if (dice.chance(0.3)) row.rotation_to = row.rotation_from;
  row.half_size = {size(), size(), size()};
  row.corner_radius = size() * std::min(row.half_size.x, row.half_size.y);
  row.ball_radius = size();
}

enum class Finish : std::uint8_t { none, two_dimensions, bad_values };

struct Kind {
  const char* name;
  ChangeStroke change_stroke;
  MakePath make_path;
  void (*place)(Row&, Dice&) = as_it_is;
  Finish finish = Finish::none;
};

constexpr Kind kinds[] = {
    {"near", disc, near},
    {"far", any_turn, far},
    {"any_turn", any_turn, any_encounter},
    {"no_turn", no_turn, any_encounter},
    {"half_turn", half_turn, any_encounter},
    {"zero_thickness", no_thickness, any_encounter},
    {"mixed_sizes", mixed_sizes, any_encounter},
    {"bullet", no_thickness, bullet},
    {"rims_and_corners", any_stroke, rim},
    {"graze", any_stroke, graze},
    {"at_rest_on_face", twirl, on_face},
    {"hovering", twirl, hovering},
    {"inside", any_stroke, inside},
    {"any_quaternions", any_stroke, any_encounter, any_quaternions},
    {"lattice", disc, near, lattice},
    {"far_from_origin", any_stroke, any_encounter, far_from_origin},
    {"range_corners", any_stroke, any_encounter, range_corners},
    {"beyond_range", any_stroke, any_encounter, beyond_range},
    {"two_dimensions", in_plane, any_encounter, as_it_is, Finish::two_dimensions},
    {"bad_values", any_stroke, near, as_it_is, Finish::bad_values},
};

Row make_row(const Kind& kind, Dice& dice) {
  Stroke stroke{.travel = dice.within(0.15),
                .start = support::any_rotation(dice),
                .axis = dice.direction(),
                .degrees = dice.uniform(5, 35)};
  if (dice.chance(0.2)) {  // on the axes and at rest, where more is exact
    stroke.start = {0, 0, 0, 1};
    stroke.travel = {};
  }
  kind.change_stroke(stroke, dice);
  const Path path = kind.make_path(stroke, dice);
  Row row{{},
          vec3(stroke.travel),
          stroke.start,
          stroke.rotation(1),
          vec3(stroke.half_size),
          stroke.corner_radius,
          vec3(path.from),
          vec3(path.to),
          stroke.ball_radius,
          dice.pick({1.0, 1.0 / 30, 1.0 / 90})};
  kind.place(row, dice);
  return row;
}

template <class T>
Batch<T> strokes(const Kind& kind, std::size_t count, support::Random& random) {
  Dice dice = Dice::for_precision<T>(random);
  std::vector<Row> rows(count);
  for (Row& row : rows) row = make_row(kind, dice);
  Batch<T> batch("paddle_ball", count);
  support::write_inputs(rows, batch.inputs);
  if (kind.finish == Finish::bad_values) spoil(batch.inputs, dice);
  return kind.finish == Finish::two_dimensions ? in_two_dimensions(batch) : batch;
}

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::paddle_ball>::recipes() {
  std::vector<Recipe<T>> recipes;
  for (const Kind& kind : kinds) {
    const auto make = [&kind](std::size_t rows, support::Random& random) {
      return strokes<T>(kind, rows, random);
    };
    recipes.push_back({kind.name, make, 0.3});
  }
  return recipes;
}

VOLLEY_INSTANTIATE_RECIPES(paddle_ball);

}  // namespace volley::judging
