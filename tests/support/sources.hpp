// The same data by each way into the library, judged by the same Oracle.
#pragma once

#include "support/contract.hpp"

namespace tests {

enum class Source : std::uint8_t { dense, reader, sparse, stream, merged };
inline constexpr std::array all_sources{Source::dense, Source::reader, Source::sparse,
                                        Source::stream, Source::merged};

// Sparse data and streams have no rule for gaps.
bool takes(Source source, const Settings& settings);

// Fits the oracle's data from this source. `turn` picks the layout, the sparse format, the reader's
// manner, or the batches, the checkpoints and the order of the merges. Only streams take repeats.
testing::AssertionResult accepts_from(Source source, const Oracle& oracle, const Settings& settings,
                                      Size turn);

// From every source that takes the settings, on every direct route.
void expect_contract_from_all(Type type, const Matrix& x, Settings settings);

} // namespace tests
