#include "support/workloads.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

#include <volley/volley.h>

#include "support/swings.hpp"

namespace volley::support {
namespace {

constexpr Workload all_workloads[] = {
    {"intercept", "shots", true}, {"ballistic", "lobs", true},
    {"ballistic", "lobs_drag"},   {"ballistic", "lobs_high"},
    {"bat_ball", "near", true},   {"bat_ball", "far"},
    {"bat_ball", "hard"},         {"bat_ball_rigid", "near", true},
    {"bat_ball_rigid", "far"},    {"bat_ball_rigid", "hard"},
    {"flight", "throws", true},   {"flight", "throws_drag"},
    {"crossing", "throws", true}, {"crossing", "throws_drag"},
    {"approach", "throws", true}, {"select_target", "battle", true},
    {"roots", "near", true},
};

// Metres and seconds, with y up.
constexpr Point up{0, 1, 0};
constexpr Point gravity{0, -9.81, 0};
constexpr double drag = 0.1;

/// Fills a field row after row, without the look-up by name that `Columns::set` makes each time.
template <class T>
class Writer {
 public:
  Writer(Columns<T>& columns, std::string_view name)
      : columns_(columns), slot_(columns.table().slot(name)) {
    columns.add(name);
  }
  void push(double value) { column(0)[row_++] = static_cast<T>(value); }
  void push(Point value) {
    column(2)[row_] = static_cast<T>(value.z);
    column(1)[row_] = static_cast<T>(value.y);
    push(value.x);
  }

 private:
  T* column(std::size_t axis) { return reinterpret_cast<T*>(columns_.data(slot_ + axis)); }

  Columns<T>& columns_;
  std::size_t slot_;
  std::size_t row_{};
};

/// Fills a field whose rows depend on no other field.
template <class T, class Draw>
void fill(Columns<T>& columns, std::string_view name, Draw draw) {
  Writer writer(columns, name);
  for (std::size_t row = 0; row < columns.rows(); ++row) writer.push(draw());
}

Point in_level_square(Random& random, double half_side) {
  return Point{random.uniform(-1, 1), 0, random.uniform(-1, 1)} * half_side;
}

Point in_level_disc(Random& random, double radius) {
  for (;;) {
    const Point point = in_level_square(random, 1);
    if (dot(point, point) <= 1) return point * radius;
  }
}

template <class T>
void make_shots(Columns<T>& in, Random& random) {
  fill(in, "shooter_position", [&] { return random.in_cube(1000); });
  fill(in, "shooter_velocity", [&] { return random.within(100); });
  fill(in, "target_position", [&] { return random.in_cube(1000); });
  fill(in, "target_velocity", [&] { return random.within(100); });
  fill(in, "speed", [&] { return random.uniform(50, 400); });
}

template <class T>
void make_lobs(Columns<T>& in, Random& random) {
  Writer shooters(in, "shooter_position");
  Writer targets(in, "target_position");
  for (std::size_t row = 0; row < in.rows(); ++row) {
    const Point shooter = in_level_square(random, 100);
    const Point heading = unit(in_level_disc(random, 1));
    const double distance = random.uniform(10, 400);
    shooters.push(shooter);
    targets.push(shooter + heading * distance + up * random.uniform(-20, 20));
  }
  fill(in, "target_velocity", [&] { return in_level_disc(random, 15); });
  fill(in, "speed", [&] { return random.uniform(30, 120); });
  in.set_all("gravity", gravity);
}

Swing draw_swing(Random& random, std::string_view workload, bool rigid) {
  if (workload == "hard") return hard_swing(random, rigid);
  return passing_swing(random, workload == "far" ? 2.0 : 0.14);
}

template <class T>
void make_swings(Columns<T>& in, Random& random, std::string_view workload, bool rigid) {
  Writer<T> points[] = {{in, "knob_from"}, {in, "knob_to"},   {in, "tip_from"},
                        {in, "tip_to"},    {in, "ball_from"}, {in, "ball_to"}};
  for (std::size_t row = 0; row < in.rows(); ++row) {
    const Swing swing = draw_swing(random, workload, rigid);
    Writer<T>* writer = points;
    for (const Point& point : {swing.knob_from, swing.knob_to, swing.tip_from, swing.tip_to,
                               swing.ball_from, swing.ball_to}) {
      (writer++)->push(point);
    }
  }
  in.set_all("ball_radius", swing_ball_radius);
  in.set_all("bat_radius", swing_bat_radius);
  in.set_all("duration", 1.0 / 60);
  if (rigid) {
    in.set_option("motion", VOLLEY_MOTION_RIGID);
    in.set_option("pivot", swing_pivot);
  }
}

template <class T>
void make_quartics(Columns<T>& in, Random& random, std::string_view workload) {
  Writer<T> coefficients[] = {{in, "c0"}, {in, "c1"}, {in, "c2"}, {in, "c3"}, {in, "c4"}};
  for (std::size_t row = 0; row < in.rows(); ++row) {
    Writer<T>* writer = coefficients;
    for (const double value : side_quartic(draw_swing(random, workload, false))) {
      (writer++)->push(value);
    }
  }
  in.set_all("lower", 0);
  in.set_all("upper", 1);
}

/// Balls in play over a court.
template <class T>
void make_throws(Columns<T>& in, Random& random, std::string_view kernel) {
  fill(in, "position", [&] {
    const Point ground = in_level_square(random, 9);
    return ground + up * random.uniform(0.5, 3.5);
  });
  fill(in, "velocity", [&] { return random.within(25); });
  if (kernel == "approach") {
    fill(in, "observer", [&] { return in_level_square(random, 9); });
    in.set_all("up", up);
    in.set_all("min_alignment", 0.7);
    return;
  }
  in.set_all("gravity", gravity);
  if (kernel == "flight") return fill(in, "time", [&] { return random.uniform(0, 2); });
  in.set_all("plane_point", Point{});
  in.set_all("plane_normal", up);
  in.set_all("radius", 0.105);
}

template <class T>
void make_battle(Batch<T>& batch, Random& random) {
  constexpr double speed = 100;
  constexpr double max_time = 1;
  constexpr double targets_in_reach = 100;
  constexpr double area_in_reach = std::numbers::pi * speed * max_time * speed * max_time;
  const double side =
      std::sqrt(static_cast<double>(batch.targets.rows()) * area_in_reach / targets_in_reach);
  const auto position = [&] { return in_level_square(random, side / 2); };
  const auto velocity = [&] { return random.within(10); };
  fill(batch.inputs, "shooter_position", position);
  fill(batch.inputs, "shooter_velocity", velocity);
  fill(batch.targets, "target_position", position);
  fill(batch.targets, "target_velocity", velocity);
  batch.inputs.set_all("speed", speed);
  batch.inputs.set_all("max_time", max_time);
}

void require_known(std::string_view kernel, std::string_view name) {
  for (const Workload& workload : all_workloads) {
    if (workload.kernel == kernel && workload.name == name) return;
  }
  throw std::invalid_argument("no workload " + std::string(kernel) + "/" + std::string(name));
}

}  // namespace

std::span<const Workload> workloads() { return all_workloads; }

std::string_view usual_workload(std::string_view kernel) {
  for (const Workload& workload : all_workloads) {
    if (workload.kernel == kernel && workload.usual) return workload.name;
  }
  throw std::invalid_argument("no workload for " + std::string(kernel));
}

template <class T>
Batch<T> make_workload(std::string_view kernel, std::string_view workload, std::size_t rows,
                       std::uint64_t seed) {
  require_known(kernel, workload);
  const bool rigid = kernel == "bat_ball_rigid";
  Batch<T> batch(rigid ? "bat_ball" : kernel, rows, kernel == "select_target" ? rows : 0);
  Random random(seed);
  if (kernel == "intercept") {
    make_shots(batch.inputs, random);
  } else if (kernel == "ballistic") {
    make_lobs(batch.inputs, random);
  } else if (kernel == "bat_ball" || rigid) {
    make_swings(batch.inputs, random, workload, rigid);
  } else if (kernel == "roots") {
    make_quartics(batch.inputs, random, workload);
  } else if (kernel == "select_target") {
    make_battle(batch, random);
  } else {
    make_throws(batch.inputs, random, kernel);
  }
  if (workload.ends_with("_drag")) batch.inputs.set_all("drag", drag);
  if (workload.ends_with("_high")) batch.inputs.set_all("arc", VOLLEY_ARC_HIGH);
  return batch;
}

template <class T>
void add_timed_outputs(Batch<T>& batch) {
  const schema::Table& outputs = batch.kernel().outputs;
  const bool has_unit_vector = outputs.find("direction") || outputs.find("normal");
  for (const schema::Field& field : outputs) {
    const std::string_view name = field.name;
    if (!has_unit_vector || name == "target" || name == "status" || name == "time" ||
        name == "direction" || name == "normal") {
      batch.outputs.add(name);
    }
  }
}

template Batch<float> make_workload(std::string_view, std::string_view, std::size_t, std::uint64_t);
template Batch<double> make_workload(std::string_view, std::string_view, std::size_t,
                                     std::uint64_t);
template void add_timed_outputs(Batch<float>&);
template void add_timed_outputs(Batch<double>&);

}  // namespace volley::support
