// Usage: solve KERNEL f32|f64 ROWS TARGETS. Solves the field files through the C++ API.
#include <volley/volley.hpp>

#include <string>
#include <string_view>

#include "field_files.h"

namespace {

constexpr const char* in = "in";
constexpr const char* out = "out";

template <class Element>
auto array(const char* folder, const char* name) {
  const FieldFile file = map_field(folder, name);
  return volley::array(static_cast<Element*>(file.data), file.bytes / sizeof(Element));
}

template <class T>
auto vectors(const char* folder, const char* name) {
  return volley::vectors(array<T[3]>(folder, name));
}

template <class Value>
Value option(const char* name) {
  return *array<Value>(in, name).first;
}

template <class T>
volley::Result intercept(std::size_t count) {
  return volley::intercept<T>(count,
                              {.shooter_position = vectors<T>(in, "shooter_position"),
                               .shooter_velocity = vectors<T>(in, "shooter_velocity"),
                               .target_position = vectors<T>(in, "target_position"),
                               .target_velocity = vectors<T>(in, "target_velocity"),
                               .speed = array<T>(in, "speed"),
                               .inherit = array<T>(in, "inherit"),
                               .delay = array<T>(in, "delay"),
                               .barrel = array<T>(in, "barrel"),
                               .max_time = array<T>(in, "max_time"),
                               .target_index = array<std::int32_t>(in, "target_index")},
                              {.status = array<volley::Status>(out, "status"),
                               .time = array<T>(out, "time"),
                               .direction = vectors<T>(out, "direction"),
                               .impact = vectors<T>(out, "impact"),
                               .aim_point = vectors<T>(out, "aim_point")});
}

template <class T>
volley::Result ballistic(std::size_t count) {
  return volley::ballistic<T>(count,
                              {.shooter_position = vectors<T>(in, "shooter_position"),
                               .shooter_velocity = vectors<T>(in, "shooter_velocity"),
                               .target_position = vectors<T>(in, "target_position"),
                               .target_velocity = vectors<T>(in, "target_velocity"),
                               .speed = array<T>(in, "speed"),
                               .inherit = array<T>(in, "inherit"),
                               .delay = array<T>(in, "delay"),
                               .barrel = array<T>(in, "barrel"),
                               .max_time = array<T>(in, "max_time"),
                               .target_index = array<std::int32_t>(in, "target_index"),
                               .gravity = vectors<T>(in, "gravity"),
                               .drag = array<T>(in, "drag"),
                               .integrator = option<volley::Integrator>("integrator"),
                               .step = option<double>("step"),
                               .target_acceleration = vectors<T>(in, "target_acceleration"),
                               .thrust = array<T>(in, "thrust"),
                               .arc = array<volley::Arc>(in, "arc")},
                              {.status = array<volley::Status>(out, "status"),
                               .time = array<T>(out, "time"),
                               .direction = vectors<T>(out, "direction"),
                               .velocity = vectors<T>(out, "velocity"),
                               .impact = vectors<T>(out, "impact"),
                               .aim_point = vectors<T>(out, "aim_point")});
}

template <class T>
volley::Result bat_ball(std::size_t count) {
  return volley::bat_ball<T>(count,
                             {.knob_from = vectors<T>(in, "knob_from"),
                              .knob_to = vectors<T>(in, "knob_to"),
                              .tip_from = vectors<T>(in, "tip_from"),
                              .tip_to = vectors<T>(in, "tip_to"),
                              .ball_from = vectors<T>(in, "ball_from"),
                              .ball_to = vectors<T>(in, "ball_to"),
                              .ball_radius = array<T>(in, "ball_radius"),
                              .bat_radius = array<T>(in, "bat_radius"),
                              .knob_radius = array<T>(in, "knob_radius"),
                              .duration = array<T>(in, "duration"),
                              .motion = option<volley::Motion>("motion"),
                              .pivot = option<double>("pivot")},
                             {.status = array<volley::Status>(out, "status"),
                              .time = array<T>(out, "time"),
                              .point = vectors<T>(out, "point"),
                              .normal = vectors<T>(out, "normal"),
                              .along = array<T>(out, "along"),
                              .depth = array<T>(out, "depth"),
                              .bat_velocity = vectors<T>(out, "bat_velocity"),
                              .closing_speed = array<T>(out, "closing_speed")});
}

template <class T>
volley::Result flight(std::size_t count) {
  return volley::flight<T>(count,
                           {.position = vectors<T>(in, "position"),
                            .velocity = vectors<T>(in, "velocity"),
                            .gravity = vectors<T>(in, "gravity"),
                            .drag = array<T>(in, "drag"),
                            .integrator = option<volley::Integrator>("integrator"),
                            .step = option<double>("step"),
                            .time = array<T>(in, "time")},
                           {.status = array<volley::Status>(out, "status"),
                            .position = vectors<T>(out, "position"),
                            .velocity = vectors<T>(out, "velocity")});
}

template <class T>
volley::Result crossing(std::size_t count) {
  return volley::crossing<T>(count,
                             {.position = vectors<T>(in, "position"),
                              .velocity = vectors<T>(in, "velocity"),
                              .gravity = vectors<T>(in, "gravity"),
                              .drag = array<T>(in, "drag"),
                              .integrator = option<volley::Integrator>("integrator"),
                              .step = option<double>("step"),
                              .plane_point = vectors<T>(in, "plane_point"),
                              .plane_normal = vectors<T>(in, "plane_normal"),
                              .radius = array<T>(in, "radius"),
                              .max_time = array<T>(in, "max_time"),
                              .sense = option<volley::Sense>("sense")},
                             {.status = array<volley::Status>(out, "status"),
                              .time = array<T>(out, "time"),
                              .position = vectors<T>(out, "position"),
                              .velocity = vectors<T>(out, "velocity")});
}

template <class T>
volley::Result approach(std::size_t count) {
  return volley::approach<T>(
      count,
      {.position = vectors<T>(in, "position"),
       .velocity = vectors<T>(in, "velocity"),
       .observer = vectors<T>(in, "observer"),
       .up = vectors<T>(in, "up"),
       .min_alignment = array<T>(in, "min_alignment")},
      {.alignment = array<T>(out, "alignment"), .status = array<volley::Status>(out, "status")});
}

template <class T>
volley::Result select_target(std::size_t count, std::size_t target_count) {
  volley::TargetSet<T> set;
  const volley::Result built =
      set.build(target_count, {.target_position = vectors<T>(in, "target_position"),
                               .target_velocity = vectors<T>(in, "target_velocity"),
                               .target_layers = array<std::uint32_t>(in, "target_layers")});
  if (!built) return built;
  return volley::select_target<T>(count, set,
                                  {.shooter_position = vectors<T>(in, "shooter_position"),
                                   .shooter_velocity = vectors<T>(in, "shooter_velocity"),
                                   .speed = array<T>(in, "speed"),
                                   .inherit = array<T>(in, "inherit"),
                                   .delay = array<T>(in, "delay"),
                                   .barrel = array<T>(in, "barrel"),
                                   .max_time = array<T>(in, "max_time"),
                                   .target_mask = array<std::uint32_t>(in, "target_mask"),
                                   .min_range = array<T>(in, "min_range"),
                                   .max_range = array<T>(in, "max_range"),
                                   .exclude = array<std::int32_t>(in, "exclude")},
                                  {.target = array<std::int32_t>(out, "target"),
                                   .status = array<volley::Status>(out, "status"),
                                   .time = array<T>(out, "time"),
                                   .direction = vectors<T>(out, "direction"),
                                   .impact = vectors<T>(out, "impact"),
                                   .aim_point = vectors<T>(out, "aim_point")});
}

template <class T>
volley::Result roots(std::size_t count) {
  return volley::roots<T>(count,
                          {.c4 = array<T>(in, "c4"),
                           .c3 = array<T>(in, "c3"),
                           .c2 = array<T>(in, "c2"),
                           .c1 = array<T>(in, "c1"),
                           .c0 = array<T>(in, "c0"),
                           .lower = array<T>(in, "lower"),
                           .upper = array<T>(in, "upper")},
                          {.status = array<volley::Status>(out, "status"),
                           .count = array<std::int32_t>(out, "count"),
                           .root_0 = array<T>(out, "root_0"),
                           .root_1 = array<T>(out, "root_1"),
                           .root_2 = array<T>(out, "root_2"),
                           .root_3 = array<T>(out, "root_3")});
}

template <class T>
volley::Result solve(std::string_view kernel, std::size_t count, std::size_t target_count) {
  if (kernel == "intercept") return intercept<T>(count);
  if (kernel == "ballistic") return ballistic<T>(count);
  if (kernel == "bat_ball") return bat_ball<T>(count);
  if (kernel == "flight") return flight<T>(count);
  if (kernel == "crossing") return crossing<T>(count);
  if (kernel == "approach") return approach<T>(count);
  if (kernel == "select_target") return select_target<T>(count, target_count);
  if (kernel == "roots") return roots<T>(count);
  exit(2);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const auto function = argv[2] == std::string_view("f32") ? solve<float> : solve<double>;
  const volley::Result result = function(argv[1], std::stoul(argv[3]), std::stoul(argv[4]));
  fputs(result.message(), stderr);
  return static_cast<int>(result.error());
}
