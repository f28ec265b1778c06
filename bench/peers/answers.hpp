// What a game would use in Volley's place. These are the types that the peers share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include <volley/call.hpp>

#include "volley_peers_export.h"

namespace volley::peers {

inline constexpr float never = std::numeric_limits<float>::infinity();

struct Vec {
  float x{}, y{}, z{};
};

struct Answer {
  Status status = Status::miss;
  float time = never;
  Vec direction{};  // of a shot, or a contact's normal
};

}  // namespace volley::peers
