// The C ABI of target sets and select_target. Not written yet.
#include <volley/volley.h>

volley_target_set* volley_target_set_create(void) { return nullptr; }
void volley_target_set_destroy(volley_target_set*) {}
int32_t volley_target_set_build_f32(size_t, volley_target_set*, const volley_target_set_inputs*,
                                    const volley_options*, volley_error*) {
  return VOLLEY_ERROR_BAD_OPTION;
}
int32_t volley_select_target_f32(size_t, const volley_target_set*,
                                 const volley_select_target_inputs*,
                                 const volley_select_target_outputs*, const volley_options*,
                                 volley_error*) {
  return VOLLEY_ERROR_BAD_OPTION;
}
int32_t volley_target_set_build_f64(size_t, volley_target_set*, const volley_target_set_inputs*,
                                    const volley_options*, volley_error*) {
  return VOLLEY_ERROR_BAD_OPTION;
}
int32_t volley_select_target_f64(size_t, const volley_target_set*,
                                 const volley_select_target_inputs*,
                                 const volley_select_target_outputs*, const volley_options*,
                                 volley_error*) {
  return VOLLEY_ERROR_BAD_OPTION;
}
