// A machine whose other cores are at work, as they are in a game.
#pragma once

#include "bench/timing/contender.hpp"

namespace volley::bench {

/// Needs Linux and two cores.
bool can_keep_a_core_busy();

/// While the result exists, this thread has two cores, and another program spins on one of them.
std::unique_ptr<Contender> beside_busy_core(std::unique_ptr<Contender> contender);

}  // namespace volley::bench
