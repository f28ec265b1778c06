// What a call must keep to beyond its columns: known choices, numbers within their limits, and
// inputs that need or exclude each other.
#pragma once

#include "schema/field.hpp"

namespace volley::batch {

/// Returns VOLLEY_OK, or an error that it has reported. `inputs` is the kernel's whole C struct.
std::int32_t check_kernel_rules(const schema::Kernel& kernel, std::size_t real_bytes,
                                const std::byte* inputs, volley_error* error);

}  // namespace volley::batch
