#pragma once

namespace volley::bench {

/// Registers frame/battle, whose rows are units.
void register_frames();

}  // namespace volley::bench
