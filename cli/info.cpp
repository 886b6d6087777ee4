#include <fmt/core.h>

#include "base/library.hpp"
#include "commands.hpp"
#include "output/files.hpp"

namespace cli {

void info() {
    const char* kernel_set = nullptr;
    check(prinax_kernel_set(&kernel_set));
    Outputs outputs({});
    outputs.add("info", "-")
        ->write(fmt::format("version     {}\nkernel set  {}\nthreads     {}\nBLAS        {}\n",
                            prinax_version(), kernel_set, prinax_default_threads(), prinax_blas()));
    outputs.commit();
}

} // namespace cli
