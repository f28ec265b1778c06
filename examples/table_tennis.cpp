// A table-tennis rally. Usage: example_table_tennis [STROKES]. It fails if a ball is lost.
//
// For each stroke, `reach` finds where the player meets the ball and `launch` the velocity that
// clears the net and lands on a chosen spot. The player swings to give it that velocity, and
// `paddle_ball` and `bounce` say what the swing really does. The table's top is y = 0, and the net
// stands in x = 0.
#include <algorithm>
#include <optional>

#include "game.hpp"

namespace {

using namespace game;
using volley::Status;
using volley::vectors;

constexpr float half_length = 1.37F;
constexpr float half_width = 0.7625F;
constexpr float net_height = 0.1525F;
constexpr float radius = static_cast<float>(volley::balls::table_tennis.radius);
constexpr float inertia = 2.0F / 3;  // of a thin shell
constexpr Vec3 paddle_half_size{0.075F, 0.08F, 0.005F};

struct Material {
  float restitution, friction, grip;
};
constexpr Material table{0.9F, 0.25F, 0};
constexpr Material rubber{0.8F, 1.2F, 0.4F};

struct Stroke {
  Vec3 normal, velocity;  // of the paddle
};

template <class Inputs>
Inputs in_air(Inputs inputs, const Ball& ball) {
  inputs.gravity = gravity;
  inputs.spin = ball.spin;
  return volley::with_air(inputs, volley::air_of(volley::balls::table_tennis));
}

/// The ball as it first touches a plane through the origin.
std::optional<Ball> fly_to(Vec3 normal, Ball ball) {
  Status status{};
  must(volley::crossing<float>(1,
                               in_air(volley::CrossingInputs<float>{.position = ball.position,
                                                                    .velocity = ball.velocity,
                                                                    .plane_point = Vec3{},
                                                                    .plane_normal = normal,
                                                                    .radius = radius,
                                                                    .max_time = 2},
                                      ball),
                               {.status = &status,
                                .position = vectors(&ball.position),
                                .velocity = vectors(&ball.velocity)}));
  return status == Status::hit ? std::optional(ball) : std::nullopt;
}

Ball bounce(Ball ball, const Stroke& surface, const Material& material) {
  must(volley::bounce<float>(1,
                             {.velocity = ball.velocity,
                              .spin = ball.spin,
                              .normal = surface.normal,
                              .surface_velocity = surface.velocity,
                              .radius = radius,
                              .restitution = material.restitution,
                              .friction = material.friction,
                              .grip = material.grip,
                              .inertia = inertia},
                             {.velocity = vectors(&ball.velocity), .spin = vectors(&ball.spin)}));
  return ball;
}

/// The ball, once it has risen 10 cm and the player can get to it.
std::optional<Ball> meet(Ball ball, Vec3 player) {
  Status status{};
  must(volley::reach<float>(1,
                            in_air(volley::ReachInputs<float>{.position = ball.position,
                                                              .velocity = ball.velocity,
                                                              .player_position = player,
                                                              .player_speed = 2.5,
                                                              .reaction = 0.15,
                                                              .player_reach = 0.6,
                                                              .up = up,
                                                              .min_height = 0.1,
                                                              .max_time = 1},
                                   ball),
                            {.status = &status,
                             .position = vectors(&ball.position),
                             .velocity = vectors(&ball.velocity)}));
  return status == Status::hit ? std::optional(ball) : std::nullopt;
}

/// The velocity with which this ball passes 12 cm over the net and lands on `spot`.
std::optional<Vec3> aim(const Ball& ball, Vec3 spot) {
  const Vec3 way = spot - ball.position;
  Vec3 over = ball.position + way * (-ball.position.x / way.x);
  over.y = net_height + 0.12F;
  Status status{};
  Vec3 velocity;
  must(volley::launch<float>(1,
                             in_air(volley::LaunchInputs<float>{.shooter_position = ball.position,
                                                                .target_position = spot,
                                                                .over = over},
                                    ball),
                             {.status = &status, .velocity = vectors(&velocity)}));
  return status == Status::hit ? std::optional(velocity) : std::nullopt;
}

/// The law of `bounce` backwards, for a ball that grips. The change of spin fixes the rub, and the
/// rest of the change of velocity is the push, along the normal.
Stroke stroke_between(const Ball& before, const Ball& after) {
  const Vec3 impulse = after.velocity - before.velocity;
  Vec3 normal = unit(impulse);
  Vec3 rub;
  for (int pass = 0; pass < 8; ++pass) {
    rub = cross(normal, after.spin - before.spin) * (inertia * radius);
    normal = unit(impulse - rub);
  }
  const Vec3 slip = rub * (-(1 + 1 / inertia) / (1 + rubber.grip));
  const float closing_speed = dot(impulse, normal) / (1 + rubber.restitution);
  return {normal,
          before.velocity - cross(before.spin, normal) * radius - slip + normal * closing_speed};
}

/// A stroke cannot change the spin about its own normal, so aim again with the spin that it gives.
std::optional<Stroke> plan(const Ball& ball, Vec3 spot, float topspin) {
  Ball wanted{ball.position, {}, unit(cross(up, spot - ball.position)) * topspin};
  Stroke stroke;
  for (int pass = 0; pass < 2; ++pass) {
    const std::optional<Vec3> velocity = aim(wanted, spot);
    if (!velocity) return std::nullopt;
    wanted.velocity = *velocity;
    stroke = stroke_between(ball, wanted);
    wanted.spin = bounce(ball, stroke, rubber).spin;
  }
  return stroke;
}

/// Plays the frame in which the paddle passes through the ball's place, `phase` of the way in.
std::optional<Ball> swing(const Ball& ball, const Stroke& stroke, float phase) {
  struct Quaternion {
    float x, y, z, w;
  };
  const Vec3 normal = stroke.normal;
  const Quaternion facing{-normal.y, normal.x, 0, 1 + normal.z};  // turns z into the normal
  const Vec3 centre = ball.position - normal * (radius + paddle_half_size.z);
  const float before = phase * frame;
  const float after = frame - before;
  Status status{};
  Stroke contact;
  must(volley::paddle_ball<float>(1,
                                  {.paddle_from = centre - stroke.velocity * before,
                                   .paddle_to = centre + stroke.velocity * after,
                                   .rotation_from = facing,
                                   .rotation_to = facing,
                                   .half_size = paddle_half_size,
                                   .corner_radius = paddle_half_size.x,
                                   .ball_from = ball.position - ball.velocity * before,
                                   .ball_to = ball.position + ball.velocity * after,
                                   .ball_radius = radius,
                                   .duration = frame},
                                  {.status = &status,
                                   .normal = vectors(&contact.normal),
                                   .paddle_velocity = vectors(&contact.velocity)}));
  return status == Status::hit ? std::optional(bounce(ball, contact, rubber)) : std::nullopt;
}

class Rally {
 public:
  /// One stroke, and the ball's way to the other player. Returns how it was lost, or null.
  const char* play() {
    const Vec3 spot{-side_ * uniform(random_, 0.7F, 1.2F), radius, uniform(random_, -0.55F, 0.55F)};
    const std::optional<Stroke> stroke = plan(ball_, spot, uniform(random_, 30, 150));
    if (!stroke) return "no stroke gets it there";
    const std::optional<Ball> sent = swing(ball_, *stroke, uniform(random_, 0.1F, 0.9F));
    if (!sent) return "the paddle missed it";

    const std::optional<Ball> at_net = fly_to({1, 0, 0}, *sent);
    if (!at_net || at_net->position.y < net_height + radius) return "it hit the net";
    const std::optional<Ball> landed = fly_to(up, *sent);
    side_ = -side_;
    if (!landed || !is_on_half(landed->position, side_)) return "it went out";
    worst_error_ = std::max(worst_error_, length(landed->position - spot));

    // While the ball was in the air, the other player has stepped across behind the table's end.
    const Vec3 player{side_ * 1.7F, 0, landed->position.z};
    const std::optional<Ball> met = meet(bounce(*landed, {up, {}}, table), player);
    if (!met) return "the player could not reach it";
    if (++strokes_ <= 6) {
      std::printf("%.1f m/s with %3.0f rad/s of spin, lands at (%5.2f, %5.2f), met %.2f m high\n",
                  length(sent->velocity), length(sent->spin), landed->position.x,
                  landed->position.z, met->position.y);
    }
    ball_ = *met;
    return nullptr;
  }

  long strokes() const { return strokes_; }
  float worst_error() const { return worst_error_; }

 private:
  static bool is_on_half(Vec3 point, float side) {
    return point.x * side > 0 && point.x * side < half_length && std::abs(point.z) < half_width;
  }

  Ball ball_{{-1.5F, 0.25F, 0}, {-2, -1, 0}, {}};
  float side_ = -1;  // of the player who strikes next
  long strokes_ = 0;
  float worst_error_ = 0;
  std::minstd_rand random_{1};
};

}  // namespace

int main(int count, char** arguments) {
  const long wanted = count > 1 ? std::strtol(arguments[1], nullptr, 10) : 20;
  if (wanted < 1) {
    std::fputs("Usage: example_table_tennis [STROKES]\n", stderr);
    return 2;
  }
  Rally rally;
  while (rally.strokes() < wanted) {
    if (const char* loss = rally.play()) {
      std::printf("The ball was lost on stroke %ld: %s.\n", rally.strokes() + 1, loss);
      return 1;
    }
  }
  std::printf("%ld strokes and no lost ball; each landed within %.0f mm of its spot.\n", wanted,
              std::ceil(1000 * rally.worst_error()));
}
