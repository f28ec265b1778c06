#pragma once

namespace volley::threads {

/// Takes pieces of a task until none is left, so that any number of threads finish it.
struct Work {
  void (*run)(void* task);
  void* task;
};

}  // namespace volley::threads
