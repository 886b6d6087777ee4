// One more pass that recovers the small singular values which a Gram matrix loses.
#pragma once

#include "linalg/eigenpairs.hpp"
#include "linalg/svd.hpp"
#include "pca/first_pass.hpp"

namespace prinax {

// Takes leading eigenpairs of the first pass's A'A, of which the first `trusted` are accurate, and
// returns as many singular values of A with their right vectors.
LeftSvd refine(Source& source, const FirstPass& first, bool centred, Eigenpairs pairs,
               Index trusted, SvdDriver driver);

} // namespace prinax
