// The settings and results of a model's affine map, diagnostics and rotation.
#ifndef PRINAX_STATISTICS_HPP
#define PRINAX_STATISTICS_HPP

#include <cstdint>
#include <optional>
#include <vector>

#include "matrix.hpp"

namespace prinax::inline v0 {

// A transform as an affine map: the scores of a row x are matrix * x + offset.
struct AffineMap {
    Matrix<> matrix; // c x p
    std::vector<double> offset;
};

// Hotelling's T-squared and the residual Q of one row.
struct Diagnosis {
    double t2 = 0;
    double q = 0;
};

// The T-squared and Q of r rows, with their r x c scores.
template <Real T = double>
struct Diagnostics {
    Matrix<T> scores;
    std::vector<T> t2;
    std::vector<T> q;
};

// Where to write any of the r x c scores, the r x 1 T-squared and the r x 1 Q.
struct DiagnosticOutputs {
    std::optional<Output> scores = std::nullopt;
    std::optional<Output> t2 = std::nullopt;
    std::optional<Output> q = std::nullopt;
};

// A kind of contribution: the first two are r x p, and the others r x c.
enum class Share : std::uint8_t {
    t2 = PRINAX_SHARE_T2,
    q = PRINAX_SHARE_Q,
    cos2 = PRINAX_SHARE_COS2,
    rows = PRINAX_SHARE_ROWS
};

// How to rotate.
struct Rotate {
    Index components = 0;  // the leading ones; 0 uses all
    bool normalize = true; // Kaiser's normalisation
    int threads = 0;
};

struct Varimax {
    Matrix<> rotation; // c x c
    Matrix<> patterns; // c x p
    std::vector<double> variances;
};

} // namespace prinax::inline v0

#endif // PRINAX_STATISTICS_HPP
