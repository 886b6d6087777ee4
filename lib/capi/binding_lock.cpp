#include <prinax.h>

#include <mutex>

namespace {

constinit std::mutex mutex;

} // namespace

void prinax_binding_lock() { mutex.lock(); }
void prinax_binding_unlock() { mutex.unlock(); }
