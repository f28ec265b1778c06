// Comparing the names that people type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace volley::cli {

/// Without the no-break spaces, zero-width spaces and byte-order marks that pasting leaves around
/// a cell.
std::string_view without_invisible_padding(std::string_view text);

/// The parts of an argument, without padding.
std::vector<std::string_view> split_at_commas(std::string_view text);

/// Lower case without word breaks: the same for "Max Time", "maxTime" and "max_time".
std::string name_key(std::string_view name);

/// True if two keys differ by a slip or two of the fingers.
bool is_misspelling(std::string_view key, std::string_view intended);

/// True for a key like that of "target_vel_x" or "delay (ms)", cut down from `intended` or added
/// to it.
bool is_variation(std::string_view key, std::string_view intended);

}  // namespace volley::cli
