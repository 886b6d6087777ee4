// OpenBLAS maps its buffers as it is loaded, before main, and again in later calls. Under a limit
// such as ulimit -v it retries a refused mapping for ever. The command's own mmap takes the place
// of the C library's in every library, and ends the run once it sees such a loop.
#ifdef __linux__

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "output/files.hpp"

extern "C" void* mmap(void* address, size_t bytes, int protection, int flags, int file, // NOLINT
                      off_t offset) noexcept {
    // Any caller that can do without the memory gives up long before this.
    constexpr int most_refusals = 1000;
    thread_local int refusals = 0;

    static const auto next = reinterpret_cast<decltype(&mmap)>(dlsym(RTLD_NEXT, "mmap"));
    void* const mapping = next(address, bytes, protection, flags, file, offset);
    refusals = mapping == MAP_FAILED && errno == ENOMEM ? refusals + 1 : 0;
    if (refusals < most_refusals) return mapping;

    std::fprintf(
        stderr,
        "prinax: out of memory: the BLAS cannot map a buffer of %zu bytes. Raise the limit "
        "on address space (ulimit -v), or lower OMP_NUM_THREADS\n",
        bytes);
    cli::remove_drafts();
    _exit(1);
}

#endif
