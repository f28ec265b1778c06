// Any number of at-bats, each from the pitch to the catch, as one chain of batch calls on the
// game's own structs. Home plate is the origin, and centre field lies along +z.
#pragma once

#include <span>

#include "game.hpp"

namespace game {

struct Fielder {
  const char* name;
  Vec3 position;
};

inline constexpr Fielder fielders[] = {
    {"pitcher", {0, 0, 17}},         {"catcher", {0, 0, -1.5F}},
    {"first baseman", {-19, 0, 27}}, {"second baseman", {-10, 0, 44}},
    {"third baseman", {19, 0, 28}},  {"shortstop", {10, 0, 44}},
    {"left fielder", {41, 0, 80}},   {"centre fielder", {0, 0, 98}},
    {"right fielder", {-41, 0, 80}}};

struct AtBat {
  // What pitcher and batter do.
  Ball pitch;
  float undercut{};   // how far below the ball the bat's axis passes
  float early{};      // how far the bat has turned past square when the ball arrives, in radians
  float aim_along{};  // the part of the bat that is meant to hit: knob 0, tip 1

  // The frame in which the ball arrives.
  Ball arriving{};
  Vec3 ball_from{}, ball_to{}, knob_from{}, knob_to{}, tip_from{}, tip_to{};

  volley::Status contact{};
  float along{};
  Vec3 point{}, normal{}, bat_velocity{};

  Ball hit{};
  float hang_time{};
  Vec3 landing{};

  float reach_time{};  // of the fielder who was asked last
  float catch_time{};
  const Fielder* caught_by{};
};

class AtBats {
 public:
  explicit AtBats(std::span<AtBat> plays) : plays_(plays) {}

  void pitch() {
    must(volley::crossing<float>(
        plays_.size(),
        in_air(volley::CrossingInputs<float>{.plane_point = {0, 0, 0.7}, .plane_normal = {0, 0, 1}},
               &AtBat::pitch),
        {.position = of(&AtBat::arriving, &Ball::position),
         .velocity = of(&AtBat::arriving, &Ball::velocity)}));
    for (AtBat& play : plays_) pose_the_frame(play);
  }

  /// In neither of the two frames do bat and ball touch.
  void swing() {
    must(volley::bat_ball<float>(plays_.size(),
                                 {.knob_from = of(&AtBat::knob_from),
                                  .knob_to = of(&AtBat::knob_to),
                                  .tip_from = of(&AtBat::tip_from),
                                  .tip_to = of(&AtBat::tip_to),
                                  .ball_from = of(&AtBat::ball_from),
                                  .ball_to = of(&AtBat::ball_to),
                                  .ball_radius = ball_radius,
                                  .bat_radius = 0.033,
                                  .knob_radius = 0.02,
                                  .duration = frame,
                                  .motion = volley::Motion::rigid},
                                 {.status = of(&AtBat::contact),
                                  .point = of(&AtBat::point),
                                  .normal = of(&AtBat::normal),
                                  .along = of(&AtBat::along),
                                  .bat_velocity = of(&AtBat::bat_velocity)}));
  }

  /// Off a wooden bat of 0.88 kg. A swing that missed has no normal, and its ball flies on.
  void bounce() {
    must(volley::bounce<float>(
        plays_.size(),
        {.velocity = of(&AtBat::arriving, &Ball::velocity),
         .spin = of(&AtBat::pitch, &Ball::spin),
         .normal = of(&AtBat::normal),
         .surface_velocity = of(&AtBat::bat_velocity),
         .radius = ball_radius,
         .restitution = 0.5,
         .friction = 0.5,
         .grip = 0.05,
         .mass_ratio = volley::balls::baseball.mass / 0.88,
         .along = of(&AtBat::along),
         .balance = 0.68,
         .gyration = 0.27},
        {.velocity = of(&AtBat::hit, &Ball::velocity), .spin = of(&AtBat::hit, &Ball::spin)}));
    for (AtBat& play : plays_) {
      const bool missed = play.contact == volley::Status::miss;
      play.hit.position = missed ? play.arriving.position : play.point + play.normal * ball_radius;
    }
  }

  void fly() {
    must(volley::crossing<float>(plays_.size(),
                                 in_air(volley::CrossingInputs<float>{.plane_point = {0, 0, 0},
                                                                      .plane_normal = up,
                                                                      .radius = ball_radius},
                                        &AtBat::hit),
                                 {.time = of(&AtBat::hang_time), .position = of(&AtBat::landing)}));
  }

  /// Each fielder is asked for a time before the landing, or before the best catch so far.
  void field() {
    for (AtBat& play : plays_) {
      play.catch_time = play.hang_time;
      play.caught_by = nullptr;
    }
    for (const Fielder& fielder : fielders) {
      must(volley::reach<float>(
          plays_.size(),
          in_air(volley::ReachInputs<float>{.player_position = fielder.position,
                                            .player_speed = 7,
                                            .reaction = 0.8,
                                            .player_reach = 1,
                                            .up = up,
                                            .max_height = 2.5,
                                            .max_time = of(&AtBat::catch_time)},
                 &AtBat::hit),
          {.time = of(&AtBat::reach_time)}));
      for (AtBat& play : plays_) {
        if (play.reach_time >= play.catch_time) continue;
        play.catch_time = play.reach_time;
        play.caught_by = &fielder;
      }
    }
  }

 private:
  static constexpr float ball_radius = static_cast<float>(volley::balls::baseball.radius);

  /// A member of each play, as a column.
  template <class Member>
  auto of(Member AtBat::*member) const -> decltype(volley::field(std::span<AtBat>{}, member)) {
    return volley::field(plays_, member);
  }
  volley::StridedVectors<float, 3> of(Ball AtBat::*ball, Vec3 Ball::*member) const {
    float* first_x = plays_.empty() ? nullptr : &(plays_.front().*ball.*member).x;
    return volley::xyz(first_x, sizeof(AtBat), plays_.size());
  }

  template <class Inputs>
  Inputs in_air(Inputs inputs, Ball AtBat::*ball) const {
    inputs.position = of(ball, &Ball::position);
    inputs.velocity = of(ball, &Ball::velocity);
    inputs.spin = of(ball, &Ball::spin);
    inputs.gravity = gravity;
    return volley::with_air(inputs, volley::air_of(volley::balls::baseball));
  }

  /// Stands in for the game's animation: a swing 10 degrees uphill, in which the hands move at
  /// 8 m/s and the bat turns about them at 36 rad/s.
  static void pose_the_frame(AtBat& play) {
    constexpr float bat_length = 0.84F;
    constexpr Vec3 outwards{-1, 0, 0};
    constexpr Vec3 forwards{0, 0.174F, 0.985F};
    const auto bat = [&](float time) {
      const float angle = play.early + 36 * time;
      return (outwards * std::cos(angle) + forwards * std::sin(angle)) * bat_length;
    };
    const Ball& ball = play.arriving;
    const Vec3 hands = ball.position - up * play.undercut - bat(0) * play.aim_along;
    play.ball_from = ball.position - ball.velocity * (frame / 2);
    play.ball_to = ball.position + ball.velocity * (frame / 2);
    play.knob_from = hands - forwards * (8 * frame / 2);
    play.knob_to = hands + forwards * (8 * frame / 2);
    play.tip_from = play.knob_from + bat(-frame / 2);
    play.tip_to = play.knob_to + bat(frame / 2);
  }

  std::span<AtBat> plays_;
};

}  // namespace game
