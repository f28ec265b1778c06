// What a game would use in Volley's place. Each takes an array of structs and computes in float.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>

#include <volley/call.hpp>

#include "volley_peers_export.h"

namespace volley::peers {

inline constexpr float never = std::numeric_limits<float>::infinity();

struct Vec {
  float x{}, y{}, z{};
};

struct Shot {
  Vec shooter_position, shooter_velocity, target_position, target_velocity;
  float speed{};
};

struct Lob {
  Vec shooter_position, target_position, target_velocity;
  float speed{};
};

struct Swing {
  Vec knob_from, knob_to, tip_from, tip_to, ball_from, ball_to;
};

/// What all swings have in common.
struct Equipment {
  float ball_radius{}, bat_radius{}, duration{};
};

struct Quartic {
  float c4{}, c3{}, c2{}, c1{}, c0{};
};

struct Answer {
  Status status = Status::miss;
  float time = never;
  Vec direction{};  // of a shot, or a contact's normal
};

struct Roots {
  Status status = Status::miss;
  std::int32_t count{};
  float values[4]{never, never, never, never};
};

/// The quadratic formula.
VOLLEY_PEERS_EXPORT void textbook(const Shot* shots, Answer* answers, std::size_t count);

/// Conservative advancement for a bat whose ends move on straight lines.
VOLLEY_PEERS_EXPORT void advancement(const Swing* swings, Answer* answers, std::size_t count,
                                     Equipment equipment);

/// The columns of an intercept call.
template <class T>
struct StreamColumns {
  const T* inputs[13];
  T* outputs[4];
  std::uint8_t* status;
};

/// Reads every input and writes every output, with no more arithmetic than keeps the reads alive.
VOLLEY_PEERS_EXPORT void stream(const StreamColumns<float>& columns, std::size_t count);
VOLLEY_PEERS_EXPORT void stream(const StreamColumns<double>& columns, std::size_t count);

// Defined with VOLLEY_PEER_BOOST.

/// The low arc.
VOLLEY_PEERS_EXPORT void boost_aim(const Lob* lobs, Answer* answers, std::size_t count,
                                   Vec gravity);
VOLLEY_PEERS_EXPORT void boost_roots(const Quartic* quartics, Roots* roots, std::size_t count,
                                     float lower, float upper);

// Defined with VOLLEY_PEER_BULLET.

/// Swings as Bullet's shapes and transforms.
class BulletSwings {
 public:
  virtual ~BulletSwings() = default;
  /// Writes `answers[0]` for swing `first`, and so on.
  virtual void sweep(std::size_t first, Answer* answers, std::size_t count) = 0;
};

/// There is at least one swing, and all have a bat of the same length.
VOLLEY_PEERS_EXPORT std::unique_ptr<BulletSwings> make_bullet_swings(const Swing* swings,
                                                                     std::size_t count,
                                                                     Equipment equipment);

}  // namespace volley::peers
