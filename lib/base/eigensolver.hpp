// Whose code decomposes the Gram matrix.
#pragma once

namespace prinax {

// Numbered as in the C API. `lapack` gives the matrix straight to dsyevr, and a factor to dgesdd.
enum class Eigensolver { automatic, lapack };

constexpr bool is_eigensolver(int code) {
    return code >= 0 && code <= static_cast<int>(Eigensolver::lapack);
}

} // namespace prinax
