// Rules that serve several kernels.
#pragma once

#include "bench/referee/referee.hpp"

namespace volley::bench {

/// An input that makes an event sooner as it grows, and by how much it may be off.
struct Slack {
  const char* input;
  double amount;
  bool is_share{};  // of the input, rather than a length
};

/// The reference solves each row as given, and with the slack either way. An answer is right if
/// its `status` and `time` lie between the last two, and the unit vector `direction` is off by at
/// most 0.001 more than the slack turns it.
Rule first_event(Slack slack, const char* direction);

/// The rule for aiming a shot: 0.01% of its speed is a round number above the contract's tolerance.
inline Rule first_hit_of_a_shot() { return first_event({"speed", 1e-4, true}, "direction"); }

struct Tolerance {
  const char* output;  // a number, or a vector whose error is a distance
  double absolute{};
  double relative{};  // of the reference's value
};

/// The reference's status, and each of these outputs close to its.
Rule close_to_reference(const std::vector<Tolerance>& tolerances);

/// The same, where the slack either way may also decide a close call.
Rule close_to_reference(const std::vector<Tolerance>& tolerances, Slack slack);

}  // namespace volley::bench
