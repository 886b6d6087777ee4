#include "support/api.hpp"

#include <cmath>
#include <stdexcept>

namespace tests {

std::ostream& operator<<(std::ostream& out, const Settings& s) {
    return out << "components " << s.components << ", fraction " << s.fraction << ", center "
               << (s.center_vector.empty() ? (s.center ? "mean" : "none") : "vector") << ", scale "
               << (s.scale_vector.empty() ? (s.scale ? "unit" : "none") : "vector") << ", ddof "
               << s.ddof << ", whiten " << s.whiten << ", threads " << s.threads << ", route "
               << s.route << (s.row_weights.empty() ? "" : ", row weights")
               << (s.column_weights.empty() ? "" : ", column weights") << ", missing " << s.missing
               << ", eigensolver " << s.eigensolver;
}

View input(const Array& a) {
    View view{};
    prinax_view_dense(&view, a.data(), static_cast<prinax_type>(a.type()), a.rows(), a.columns(),
                      a.row_stride(), a.column_stride());
    return view;
}

View output(Array& a) {
    View view{};
    prinax_view_output(&view, a.data(), static_cast<prinax_type>(a.type()), a.rows(), a.columns(),
                       a.row_stride(), a.column_stride());
    return view;
}

void require_ok(prinax_status status) {
    if (status != PRINAX_OK)
        throw std::runtime_error("status " + std::to_string(status) + ": " + prinax_last_error());
}

testing::AssertionResult refused(prinax_status status, prinax_status expected,
                                 std::initializer_list<std::string> phrases) {
    const std::string sentence = prinax_last_error();
    if (status != expected)
        return testing::AssertionFailure()
               << "the status is " << status << ", not " << expected << ": " << sentence;
    for (const std::string& phrase : phrases)
        if (sentence.find(phrase) == std::string::npos)
            return testing::AssertionFailure() << '"' << sentence << "\" lacks \"" << phrase << '"';
    return testing::AssertionSuccess();
}

testing::AssertionResult bad_argument(prinax_status status,
                                      std::initializer_list<std::string> phrases) {
    return refused(status, PRINAX_ERROR_ARGUMENT, phrases);
}

testing::AssertionResult bad_data(prinax_status status,
                                  std::initializer_list<std::string> phrases) {
    return refused(status, PRINAX_ERROR_DATA, phrases);
}

Options make_options(const Settings& s) {
    prinax_options* o = nullptr;
    require_ok(prinax_options_create(&o));
    Options options(o);
    require_ok(prinax_options_set_components(o, s.components));
    if (s.fraction > 0) require_ok(prinax_options_set_fraction(o, s.fraction));
    require_ok(prinax_options_set_center(o, s.center));
    if (!s.center_vector.empty())
        require_ok(prinax_options_set_center_vector(o, s.center_vector.data(),
                                                    std::ssize(s.center_vector)));
    require_ok(prinax_options_set_scale(o, s.scale));
    if (!s.scale_vector.empty())
        require_ok(
            prinax_options_set_scale_vector(o, s.scale_vector.data(), std::ssize(s.scale_vector)));
    require_ok(prinax_options_set_ddof(o, s.ddof));
    require_ok(prinax_options_set_whiten(o, s.whiten));
    require_ok(prinax_options_set_threads(o, s.threads));
    require_ok(prinax_options_set_route(o, s.route));
    require_ok(prinax_options_set_eigensolver(o, s.eigensolver));
    if (s.rule != 0) require_ok(prinax_options_set_rule(o, s.rule));
    require_ok(prinax_options_set_column_names(o, s.names.data(), std::ssize(s.names)));
    require_ok(prinax_options_set_row_weights(o, s.row_weights.data(), std::ssize(s.row_weights)));
    require_ok(prinax_options_set_column_weights(o, s.column_weights.data(),
                                                 std::ssize(s.column_weights)));
    require_ok(prinax_options_set_missing(o, s.missing));
    require_ok(prinax_options_set_fill_value(o, s.fill_value));
    return options;
}

Workspace make_workspace() {
    prinax_workspace* workspace = nullptr;
    require_ok(prinax_workspace_create(&workspace));
    return Workspace(workspace);
}

prinax_status try_fit(const prinax_view* x, const Settings& settings, const prinax_view* scores) {
    prinax_model* model = nullptr;
    const prinax_status status = prinax_fit(x, make_options(settings).get(), &model, scores);
    EXPECT_EQ(model != nullptr, status == PRINAX_OK);
    prinax_model_free(model);
    return status;
}

Model fit(const prinax_view* x, const Settings& settings, const prinax_view* scores) {
    prinax_model* model = nullptr;
    require_ok(prinax_fit(x, make_options(settings).get(), &model, scores));
    return Model(model);
}

Model fit(const Matrix& x, const Settings& settings) { return fit(input(Array(x)), settings); }

Array transform(const prinax_model* model, const Array& x, int threads) {
    Array scores(x.rows(), prinax_model_components(model), result_type(x.type()));
    require_ok(
        prinax_transform(model, input(x), output(scores), 0, PRINAX_WHITEN_AS_FITTED, threads));
    return scores;
}

Bytes saved(const prinax_model* model) {
    Bytes bytes(prinax_model_saved_size(model));
    require_ok(prinax_model_save_buffer(model, bytes.data(), std::ssize(bytes)));
    return bytes;
}

Matrix axes_of(const prinax_model* model) {
    const Size p = prinax_model_columns(model);
    const double* const axes = prinax_model_axes(model);
    return tabulate(p, prinax_model_components(model),
                    [&](Size i, Size j) { return axes[j * p + i]; });
}

Matrix row_of(const double* values, Size count) {
    return tabulate(1, count, [&](Size, Size j) { return values[j]; });
}

testing::AssertionResult near(const Matrix& actual, const Matrix& expected, Real tolerance) {
    if (actual.rows() != expected.rows() || actual.columns() != expected.columns())
        return testing::AssertionFailure()
               << "the shape is " << actual.rows() << " x " << actual.columns() << ", not "
               << expected.rows() << " x " << expected.columns();
    for (Size j = 0; j < actual.columns(); ++j)
        for (Size i = 0; i < actual.rows(); ++i)
            if (!(std::abs(actual(i, j) - expected(i, j)) <= tolerance))
                return testing::AssertionFailure()
                       << "element (" << i << ", " << j << ") is " << actual(i, j) << ", not "
                       << expected(i, j) << " to within " << tolerance;
    return testing::AssertionSuccess();
}

} // namespace tests
