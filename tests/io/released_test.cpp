// The files in released/ were saved in the format version that ends their names. Every later
// version must open them.
// Never write them again: add new ones.
#include <cmath>

#include "io/forging.hpp"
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
    EXPECT_EQ(prinax_model_centering(loaded), PRINAX_ADJUSTMENT_FITTED);
    EXPECT_EQ(prinax_model_scaling(loaded), PRINAX_ADJUSTMENT_FITTED);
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

// The files of version 2 have the rows once, with weights whose squares sum to less than they do.
const Settings version_2{.components = 2,
                         .center = false,
                         .scale_vector = {1, 2, 4, 8, 16},
                         .row_weights = {0.125, 0.25, 0.125, 0.5},
                         .column_weights = column_weights};

TEST(Released, AModelAndAStreamOfVersion2OpenAndAreRight) {
    prinax_model* loaded = nullptr;
    require_ok(prinax_model_load(PRINAX_RELEASED "/model-2.prinax", &loaded));
    prinax_stream* open = nullptr;
    const Oracle oracle(released_rows(), Type::float64, version_2);
    const Model model(loaded);
    require_ok(prinax_stream_load(PRINAX_RELEASED "/stream-2.prinax", &open));
    const Stream stream(open);
    EXPECT_TRUE(oracle.accepts(loaded, version_2));
    EXPECT_TRUE(oracle.accepts(solve(stream, version_2).get(), version_2));
    EXPECT_EQ(prinax_model_centering(loaded), PRINAX_ADJUSTMENT_NONE);
    EXPECT_EQ(prinax_model_scaling(loaded), PRINAX_ADJUSTMENT_GIVEN);
}

// It has rank 3, so it has folded three of the rows, and holds the fourth back.
TEST(Released, ABoundedStreamOpensAndIsRight) {
    prinax_stream* open = nullptr;
    require_ok(prinax_stream_load(PRINAX_RELEASED "/bounded-stream-2.prinax", &open));
    const Model model = solve(Stream(open), version_2);
    const Array scores(stream_scores(model.get()));
    EXPECT_TRUE(
        Oracle(released_rows(), Type::float64, version_2).accepts(model.get(), version_2, &scores));
}

// Its stream had rank 2, and dropped a third direction.
TEST(Released, ABoundedModelOpensAndIsWithinItsBound) {
    prinax_model* loaded = nullptr;
    require_ok(prinax_model_load(PRINAX_RELEASED "/bounded-model-2.prinax", &loaded));
    const Model model(loaded);
    const reference::Pca exact = Oracle(released_rows(), Type::float64, version_2).exact();
    const Real shortfall = exact.variances[1] - prinax_model_variances(loaded)[1];
    EXPECT_GT(shortfall, 0);
    EXPECT_LT(shortfall, prinax_model_variance_bound(loaded));
    EXPECT_NEAR(prinax_model_total_variance(loaded) / exact.total_variance, 1, 1e-13);
    Real squares = 0;
    for (Size i = 0; i < 4; ++i)
        squares += version_2.row_weights[i] * std::pow(stream_scores(loaded)(i, 1), 2);
    EXPECT_NEAR(squares / exact.divisor / prinax_model_variances(loaded)[1], 1, 1e-10);
}

// The bytes that version 1 wrote for the same model.
Bytes in_version_1(Bytes bytes) {
    bytes.erase(bytes.begin() + 168, bytes.begin() + 184);
    put(bytes, 8, 4, 1);
    put(bytes, 16, 8, bytes.size());
    return with_valid_checksum(bytes);
}

TEST(Released, AModelOfVersion1LearnsHowItWasCentredAndScaled) {
    const Matrix x = with_constant_column(released_rows(), 1, 5);
    const std::vector<double> given{1, 2, 3, 4, 5}, none;
    for (const prinax_adjustment centering : {0, 1, 2})
        for (const prinax_adjustment scaling : {0, 1, 2}) {
            const Model fitted =
                fit(x, {.center = centering == PRINAX_ADJUSTMENT_FITTED,
                        .center_vector = centering == PRINAX_ADJUSTMENT_GIVEN ? given : none,
                        .scale = scaling == PRINAX_ADJUSTMENT_FITTED,
                        .scale_vector = scaling == PRINAX_ADJUSTMENT_GIVEN ? given : none,
                        .column_weights = column_weights});
            const Bytes old = in_version_1(saved(fitted.get()));
            prinax_model* loaded = nullptr;
            require_ok(prinax_model_load_buffer(old.data(), std::ssize(old), &loaded));
            const Model migrated(loaded);
            EXPECT_EQ(prinax_model_centering(loaded), centering);
            EXPECT_EQ(prinax_model_scaling(loaded), scaling);
            EXPECT_EQ(saved(loaded), saved(fitted.get()));
        }
}

TEST(Released, ACentreThatWasGivenIsNotTakenForTheMeansThatItEquals) {
    const Model model = fit(b_stacked(), {.center_vector = {0, 0, 0}});
    EXPECT_EQ(prinax_model_centering(model.get()), PRINAX_ADJUSTMENT_GIVEN);
}

} // namespace
} // namespace tests
