// The files in released/ were saved in format version 1, and every later version must open them.
// Never write them again: add new ones.
#include <cmath>

#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

// Both were made from these rows: B plus 1000, the sum of its first two columns, and a mask.
Matrix released_rows() {
    const Matrix b = b_stacked();
    return tabulate(4, 5, [&](Size i, Size j) {
        return j < 3 ? b(i, j) + 1000 : j == 3 ? b(i, 0) + b(i, 1) : NAN;
    });
}
const std::vector<double> row_weights{1, 2, 0.5, 3}, column_weights{1, 2, 1, 0.5, 0};

TEST(Released, AModelOpensAndIsRight) {
    const Settings settings{.components = 2,
                            .scale = true,
                            .ddof = 0.5,
                            .whiten = true,
                            .names = {"a", "b", "c", "sum", "land"},
                            .row_weights = row_weights,
                            .column_weights = column_weights,
                            .missing = PRINAX_MISSING_DROP,
                            .fill_value = -999};
    prinax_model* loaded = nullptr;
    require_ok(prinax_model_load(PRINAX_RELEASED "/model-1.prinax", &loaded));
    const Model model(loaded);
    const Oracle oracle(released_rows(), Type::float64, settings);
    const Array scores = transform(loaded, Array(oracle.data()));
    EXPECT_TRUE(oracle.accepts(loaded, settings, &scores));
    EXPECT_STREQ(prinax_model_column_name(loaded, 4), "land");
    EXPECT_EQ(prinax_model_fill_value(loaded), -999);
}

// It took two batches of 8192 copies of the rows, so it has a factor, a basis and a sum in that
// basis. Then it took the rows once with their weights, and holds those back.
TEST(Released, AStreamOpensResumesAndIsRight) {
    prinax_stream* loaded = nullptr;
    require_ok(prinax_stream_load(PRINAX_RELEASED "/stream-1.prinax", &loaded));
    const Stream stream(loaded);
    const Array x(released_rows());
    for (const Size copies : {16384, 24576, 32768}) {
        reference::Options options{.row_weights = row_weights, .column_weights = column_weights};
        for (double& weight : options.row_weights) weight += static_cast<double>(copies);
        const reference::Pca exact = reference::pca(x.values(), options);
        const Model model = solve(stream);
        EXPECT_EQ(prinax_model_rows(model.get()), 4 * (copies + 1));
        EXPECT_EQ(prinax_model_rank(model.get()), 3);
        for (Size j = 0; j < 3; ++j) {
            EXPECT_NEAR(prinax_model_variances(model.get())[j], exact.variances[j], 1e-9);
            EXPECT_NEAR(prinax_model_means(model.get())[j], exact.columns[j].mean, 1e-11);
        }
        push_repeatedly(stream, x, 0, 4, 8192, 8192);
    }
}

} // namespace
} // namespace tests
