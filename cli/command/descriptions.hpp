// What the help says of each kernel, field and ball.
#pragma once

#include <string>
#include <vector>

#include <volley/balls.hpp>

#include "schema/field.hpp"

namespace volley::cli {

struct Description {
  const char* summary;
  const char* rows;                     // what a row is, as the name of the input file
  std::span<const char* const> inputs;  // one meaning for each field, in the table's order
  std::span<const char* const> outputs;
};

const Description& description_of(const schema::Kernel& kernel);

struct NamedBall {
  const char* name;
  BallModel model;
};

std::span<const NamedBall> named_balls();

inline std::vector<std::string> ball_names() {
  std::vector<std::string> names;
  for (const NamedBall& ball : named_balls()) names.emplace_back(ball.name);
  return names;
}

}  // namespace volley::cli
