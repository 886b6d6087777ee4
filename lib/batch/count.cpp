#include "batch/count.hpp"

#include "stats/rules.hpp"

namespace prinax {

Index kept_by_rule(const Options& options, Buffer<double> variances,
                   Buffer<double> column_variances, Index rows) {
    const Index live =
        std::ranges::remove(column_variances, 0.0).begin() - column_variances.begin();
    column_variances.truncate(live);
    variances.truncate(std::min(live, rows - (options.center_on_mean ? 1 : 0)));
    if (variances.empty()) return 0;
    std::ranges::sort(variances, std::greater());
    return count_by_rule(
        {variances.span(), column_variances.span(), static_cast<double>(rows), live, 1}, options);
}

} // namespace prinax
