// Options, models and workspaces as objects: what they keep, and for how long.
#include <cmath>
#include <thread>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Bytes fit_of_b(const prinax_options* options) {
    prinax_model* model = nullptr;
    require_ok(prinax_fit(input(Array(b_stacked())), options, &model, nullptr));
    return saved(Model(model).get());
}

TEST(Options, NullAndNewOptionsAreTheDocumentedDefaults) {
    prinax_options* options = nullptr;
    require_ok(prinax_options_create(&options));
    const Bytes defaults = fit_of_b(make_options().get());
    EXPECT_EQ(fit_of_b(Options(options).get()), defaults);
    EXPECT_EQ(fit_of_b(nullptr), defaults);
}

TEST(Options, ALaterSettingReplacesItsAlternative) {
    const Options options = make_options(
        {.fraction = 0.5, .center_vector = {1, 2, 3}, .scale_vector = {1, 2, 3}, .names = {"a"}});
    require_ok(prinax_options_set_components(options.get(), 2));
    require_ok(prinax_options_set_center(options.get(), 7));
    require_ok(prinax_options_set_scale(options.get(), 0));
    require_ok(prinax_options_set_column_names(options.get(), nullptr, 0));
    EXPECT_EQ(fit_of_b(options.get()), fit_of_b(make_options({.components = 2}).get()));
    require_ok(prinax_options_set_fraction(options.get(), 0.5));
    EXPECT_EQ(fit_of_b(options.get()), fit_of_b(make_options({.fraction = 0.5}).get()));
}

TEST(Options, KeepCopiesOfWhatTheyAreGiven) {
    std::string name = "first";
    Settings settings{.center_vector = {1, 2, 3},
                      .scale_vector = {4, 5, 6},
                      .names = {name.c_str(), "", "\u00b5m"}};
    const Options options = make_options(settings);
    const Bytes before = fit_of_b(options.get());
    settings.center_vector[0] = settings.scale_vector[0] = 99;
    name[0] = 'w';
    EXPECT_EQ(fit_of_b(options.get()), before);
}

TEST(Model, KeepsColumnNamesAfterItsOptionsAreFreed) {
    const Model model = fit(b_stacked(), {.names = {"first", "", "\u00b5m"}});
    EXPECT_STREQ(prinax_model_column_name(model.get(), 0), "first");
    EXPECT_STREQ(prinax_model_column_name(model.get(), 1), "");
    EXPECT_STREQ(prinax_model_column_name(model.get(), 2), "\u00b5m");
    EXPECT_EQ(prinax_model_column_name(model.get(), 3), nullptr);
    EXPECT_EQ(prinax_model_column_name(model.get(), -1), nullptr);
    EXPECT_EQ(prinax_model_column_name(fit(b_stacked()).get(), 0), nullptr);
}

TEST(Model, CopiesItsAxesIntoAnyTypeAndLayout) {
    const Model model = fit(ordinary_data(40, 31), {.components = 9});
    for (const Type type : all_types)
        for (const Layout layout : all_layouts) {
            Array axes(9, 31, type, layout);
            require_ok(prinax_model_copy_axes(model.get(), output(axes)));
            EXPECT_TRUE(axes == Array(transposed(axes_of(model.get())), type, layout));
        }
}

TEST(Model, NullReadsAsNothingAndCanBeFreed) {
    for (const auto read : {prinax_model_rows, prinax_model_columns, prinax_model_components,
                            prinax_model_rank, prinax_model_saved_size})
        EXPECT_EQ(read(nullptr), 0);
    for (const auto read :
         {prinax_model_type, prinax_model_route, prinax_model_passes, prinax_model_whitens})
        EXPECT_EQ(read(nullptr), 0);
    for (const auto read :
         {prinax_model_ddof, prinax_model_total_variance, prinax_model_noise_variance})
        EXPECT_EQ(read(nullptr), 0);
    for (const auto read : {prinax_model_axes, prinax_model_variances, prinax_model_singular_values,
                            prinax_model_ratios, prinax_model_cumulative_ratios, prinax_model_means,
                            prinax_model_center, prinax_model_scales, prinax_model_column_variances,
                            prinax_model_column_ratios})
        EXPECT_EQ(read(nullptr), nullptr);
    for (const auto read : {prinax_model_null_components, prinax_model_constant_columns})
        EXPECT_EQ(read(nullptr), nullptr);
    EXPECT_EQ(prinax_model_column_name(nullptr, 0), nullptr);
    prinax_model_free(nullptr);
    prinax_options_free(nullptr);
    prinax_workspace_free(nullptr);
}

TEST(Workspace, FitsAsOneThreadDoesWhateverCameBefore) {
    const Workspace workspace = make_workspace();
    Random random(1);
    for (int turn = 0; turn < 60; ++turn) {
        const Size most = turn % 10 == 9 ? 400 : 30, n = random.integer(2, most),
                   p = random.integer(1, most);
        const Array x(random.normal(n, p), all_types[turn % 2], layout_number(turn));
        const Settings settings{.threads = 1, .route = all_routes[turn % all_routes.size()]};
        Array scores(n, std::min(n, p)), expected_scores = scores;
        const prinax_model* model = nullptr;
        require_ok(prinax_workspace_fit(workspace.get(), input(x), make_options(settings).get(),
                                        &model, output(scores)));
        EXPECT_TRUE(saved(model) == saved(fit(input(x), settings, output(expected_scores)).get()));
        EXPECT_TRUE(scores == expected_scores);
    }
}

TEST(Workspace, AFailedFitLeavesTheLastModelWhole) {
    const Workspace workspace = make_workspace();
    const Array b(b_stacked()), spoilt(with_constant_column(ordinary_data(50, 9), 8, NAN));
    for (int turn = 0; turn < 3; ++turn) {
        const prinax_model* model = nullptr;
        require_ok(prinax_workspace_fit(workspace.get(), input(b), nullptr, &model, nullptr));
        const prinax_model* const fitted = model;
        for (int failure = 0; failure < 2; ++failure)
            EXPECT_EQ(
                prinax_workspace_fit(workspace.get(), input(spoilt), nullptr, &model, nullptr),
                PRINAX_ERROR_DATA);
        EXPECT_EQ(model, fitted);
        EXPECT_TRUE(Oracle(b_stacked(), Type::float64).accepts(model, {}));
    }
}

TEST(LastError, BelongsToItsThreadAndIsClearedBySuccess) {
    ASSERT_NE(prinax_options_create(nullptr), PRINAX_OK);
    std::thread([] {
        EXPECT_STREQ(prinax_last_error(), "");
        EXPECT_NE(prinax_workspace_create(nullptr), PRINAX_OK);
    }).join();
    EXPECT_STREQ(prinax_last_error(), "options is null");
    make_workspace();
    EXPECT_STREQ(prinax_last_error(), "");
    EXPECT_STREQ(prinax_last_error_one_based(), "");
}

TEST(Version, IsTheHeaders) {
    EXPECT_EQ(prinax_version(), std::to_string(PRINAX_VERSION_MAJOR) + "." +
                                    std::to_string(PRINAX_VERSION_MINOR) + "." +
                                    std::to_string(PRINAX_VERSION_PATCH));
}

} // namespace
} // namespace tests
