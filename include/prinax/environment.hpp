// What the library runs on.
#ifndef PRINAX_ENVIRONMENT_HPP
#define PRINAX_ENVIRONMENT_HPP

#include <string_view>

#include "error.hpp"

namespace prinax::inline v0 {

inline std::string_view version() noexcept { return prinax_version(); }

inline std::string_view kernel_set() {
    const char* name = nullptr;
    detail::check(prinax_kernel_set(&name));
    return name;
}

inline std::string_view blas() noexcept { return prinax_blas(); }

inline int default_threads() noexcept { return prinax_default_threads(); }

} // namespace prinax::inline v0

#endif // PRINAX_ENVIRONMENT_HPP
