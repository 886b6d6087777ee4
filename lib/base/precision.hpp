// The arithmetic of a pass over the data, or of an eigensolver.
#pragma once

namespace prinax {

enum class Precision { float64, float32 };

} // namespace prinax
