// Batches through the C API, and the contract for each of their problems.
#pragma once

#include "support/contract.hpp"

namespace tests {

enum class Form : std::uint8_t { stacked, indexed, ragged };
inline constexpr std::array all_forms{Form::stacked, Form::indexed, Form::ragged};

struct Storage {
    Form form = Form::stacked;
    Type type = Type::float64;
    Layout layout = Layout::c;
};

// Some problems, with every result of their fit. Only the ragged form takes unequal rows.
struct FittedBatch {
    FittedBatch(const std::vector<Matrix>& problems, const Settings& settings = {},
                Storage storage = {});

    // Whether problem i meets the contract and the conventions.
    testing::AssertionResult accepts(Size i) const;
    testing::AssertionResult accepts_all() const;

    // Every number that was written for problem i.
    std::vector<double> figures(Size i) const;

    std::vector<Matrix> problems;
    Settings settings;
    Type type;
    std::vector<std::int64_t> starts; // of each problem's rows, and their end
    Size b, p, width;
    Array variances, axes, means, scores, projection;
    std::vector<std::int32_t> counts, ranks, statuses;
    prinax_status status;
    std::string sentence;
    Size failures, first_failure;
};

} // namespace tests
