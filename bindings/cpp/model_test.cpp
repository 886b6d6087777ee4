#include <unistd.h>

#include <cmath>

#include "cases.hpp"

namespace cases {
namespace {

using prinax::fit;
using prinax::Model;
using prinax::Status;

TEST(Model, ShowsEveryResult) {
    MatrixXd x = MatrixXd::Constant(5, 4, 10); // the fifth row lies at the mean
    x.topLeftCorner(4, 3) += b();
    const Model model = fit(x, {.route = prinax::Route::svd});
    EXPECT_EQ(model.rows(), 5);
    EXPECT_EQ(model.columns(), 4);
    EXPECT_EQ(model.components(), 4);
    EXPECT_EQ(model.rank(), 3);
    EXPECT_EQ(model.type(), prinax::Type::float64);
    EXPECT_EQ(model.route(), prinax::Route::svd);
    EXPECT_GE(model.passes(), 1);
    EXPECT_EQ(model.ddof(), 1);
    EXPECT_NEAR(model.total_variance(), 686, 1e-11);
    EXPECT_TRUE(near(model.variances(), {441, 196, 49, 0}));
    EXPECT_TRUE(near(model.ratios(), {9. / 14, 4. / 14, 1. / 14, 0}));
    EXPECT_TRUE(near(model.cumulative_ratios(), {9. / 14, 13. / 14, 1, 1}));
    EXPECT_TRUE(near(model.axis(1), {-3. / 7, 6. / 7, -2. / 7, 0}));
    EXPECT_TRUE(near(model.means(), {10, 10, 10, 10}));
    EXPECT_TRUE(near(model.column_variances(), {108, 229, 349, 0}));
    EXPECT_TRUE(near(model.column_ratios(), {108. / 686, 229. / 686, 349. / 686, 0}));
    EXPECT_TRUE(std::ranges::equal(model.null_components(), std::vector{0, 0, 0, 1}));
    EXPECT_TRUE(std::ranges::equal(model.constant_columns(), std::vector{0, 0, 0, 1}));
}

// R. Cheplyaka, "Explained variance in PCA".
TEST(Model, MatchesCheplyakasExample) {
    const MatrixXd x{{-0.42298398, 1.7352837, 0.4119150},
                     {-1.54987816, -0.2647112, -0.6524724},
                     {-0.06442932, 2.0994707, 0.7603068},
                     {0.27088135, 0.8633512, 0.1551048}};
    MatrixXd scores(4, 3);
    const Model model = fit(x, {}, scores);
    EXPECT_TRUE(near(model.variances(), {1.847906652, 0.244501735, 0.001879334}, 1e-6));
    EXPECT_TRUE(near(-scores.col(0),
                     MatrixXd{{-0.5876362}, {1.9378229}, {-1.1907211}, {-0.1594657}}, 1e-6));
}

TEST(Model, FollowsItsOptions) {
    const std::vector<double> center{4, 6, 12}, shifted{2548, 784, 196};
    EXPECT_EQ(fit(b(), {.fraction = 0.9}).components(), 2);
    EXPECT_TRUE(near(fit(b(), {.center = center, .ddof = 3}).variances(), shifted));
    EXPECT_TRUE(near(fit(b(), {.center = center}).center(), center));
    const MatrixXd moved = b().rowwise() + Eigen::RowVector3d(4, 6, 12);
    EXPECT_TRUE(near(fit(moved, {.center = false, .ddof = 3}).variances(), shifted));
    EXPECT_TRUE(near(fit(b(), {.scale = true, .ddof = 0}).scales(),
                     {std::sqrt(108), std::sqrt(229), std::sqrt(349)}));
    EXPECT_TRUE(
        near(fit(b(), {.scale = std::vector{7., 7., 7.}, .ddof = 0}).variances(), {9, 4, 1}));
    EXPECT_TRUE(near(prinax::covariance(b(), {.ddof = 0}), b().transpose() * b() / 4));
}

TEST(Model, AppliesItsLeadingComponents) {
    const Model model = fit(b(), {.ddof = 0, .whiten = true});
    const MatrixXd white = b_scores().leftCols(2).cwiseSign();
    const MatrixXd projection = b_scores().leftCols(2) * b_axes().topRows(2);
    EXPECT_TRUE(model.whitens());
    EXPECT_TRUE(near(model.transform(b(), {.components = 2}), white));
    EXPECT_TRUE(near(model.transform(b(), {.whiten = false, .threads = 1}), b_scores()));
    EXPECT_TRUE(near(model.inverse_transform(white, {.components = 2}), projection));
    EXPECT_TRUE(near(model.project(b(), {.components = 2}), projection));
}

TEST(Model, IsANormalDistribution) {
    const Model model = fit(b(), {.components = 1});
    const MatrixXd identity = MatrixXd::Identity(3, 3);
    const MatrixXd along = b_axes().row(0).transpose() * b_axes().row(0);
    const double noise = 490. / 3;
    EXPECT_NEAR(model.noise_variance(), noise, 1e-11);
    EXPECT_TRUE(near(model.log_likelihood(b()), std::vector(4, -12.165972176), 1e-9));
    EXPECT_TRUE(near(model.covariance(), 588 * along + noise * (identity - along)));
    EXPECT_TRUE(near(model.precision(), along / 588 + (identity - along) / noise));
}

TEST(Model, KeepsItsNamesWhenSaved) {
    const std::vector<std::string> names{"sea level", "", "größe"};
    const Model model = fit(b(), {.column_names = names});
    const std::string path = testing::TempDir() + "prinax-cpp-" + std::to_string(getpid());
    model.save(path);
    const Model loaded = Model::load(path);
    std::filesystem::remove(path);
    expect_b(loaded);
    EXPECT_EQ(loaded.column_names(), names);
    EXPECT_EQ(Model::from_bytes(model.to_bytes()).column_names(), names);
    EXPECT_TRUE(fit(b()).column_names().empty());
}

TEST(Model, ThrowsTheLibrarysSentence) {
    MatrixXd x = b();
    x(2, 1) = NAN;
    expect_error(Status::data, "NaN at row 2, column 1", [&] { fit(x); });
    expect_error(Status::argument, "threads is -1", [] { fit(b(), {.threads = -1}); });
    expect_error(Status::argument, "not both", [] { fit(b(), {.components = 1, .fraction = 1}); });
    expect_error(Status::argument, "components is 9",
                 [] { fit(b()).transform(b(), {.components = 9}); });
    expect_error(Status::argument, "component is 3", [] { fit(b()).axis(3); });
    expect_error(Status::argument, "model", [] { Model().transform(b()); });
    expect_error(Status::argument, "NUL", [] { Model::load(std::string("a\0b", 3)); });
    expect_error(Status::io, "no such folder", [] { Model::load("no such folder/model"); });
    expect_error(Status::format, "the buffer", [] { Model::from_bytes({}); });
}

TEST(Workspace, LendsAModelWhoseCopyOutlivesIt) {
    Model kept;
    {
        prinax::Workspace workspace({.ddof = 0});
        MatrixXd scores(4, 3);
        kept = workspace.fit(b(), scores);
        EXPECT_TRUE(near(scores, b_scores()));
        const Model& latest = workspace.fit(MatrixXd(2 * b()));
        EXPECT_THROW(workspace.fit(MatrixXd(0, 3)), prinax::Error);
        EXPECT_TRUE(near(latest.variances(), {1764, 784, 196}));
    }
    expect_b(kept);
}

TEST(Model, RecordsHowItWasCentredAndScaled) {
    const Model model =
        fit(b(), {.scale = std::vector{1.0, 1.0, 1.0}, .eigensolver = prinax::Eigensolver::lapack});
    expect_b(model);
    EXPECT_EQ(model.centering(), prinax::Adjustment::fitted);
    EXPECT_EQ(model.scaling(), prinax::Adjustment::given);
}

TEST(Error, HasFields) {
    const auto error_of = [](const auto& call) {
        try {
            call();
        } catch (const prinax::Error& error) {
            return error;
        }
        throw std::logic_error("the call succeeded");
    };
    MatrixXd x = b();
    x(2, 1) = NAN;
    const prinax::Error gap = error_of([&] { fit(x); }),
                        file = error_of([] { Model::load("no such folder/model"); });
    EXPECT_EQ(gap.reason(), prinax::Reason::gap);
    EXPECT_EQ(gap.argument(), "x");
    EXPECT_EQ(gap.row(), 2);
    EXPECT_EQ(gap.column(), 1);
    EXPECT_FALSE(gap.system_error() || file.row());
    EXPECT_EQ(file.system_error(), std::errc::no_such_file_or_directory);
}

TEST(Library, DescribesItself) {
    EXPECT_TRUE(prinax::version().starts_with(std::to_string(PRINAX_VERSION_MAJOR) + "."));
    EXPECT_NE(std::string_view("avx512 avx2 neon scalar").find(prinax::kernel_set()),
              std::string::npos);
}

} // namespace
} // namespace cases
