// Why a row is invalid. The library only says that it is.
#pragma once

#include <string>
#include <vector>

#include "cli/input/input_file.hpp"

namespace volley::cli {

/// The place and cause of a row's first value that is wrong by itself; empty if there is none.
std::string explain_bad_value(const InputFile& file, std::size_t row);

/// The place and cause for a row that was solved as invalid. `targets` may be null.
std::string explain_invalid_row(const schema::Kernel& kernel, const InputFile& file,
                                std::size_t row, const InputFile* targets,
                                const std::vector<CallOption>& options);

}  // namespace volley::cli
