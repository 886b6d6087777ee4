// The C API with owners for its handles. A call that is meant to succeed throws if it fails.
#pragma once

#include <gtest/gtest.h>
#include <prinax.h>

#include <limits>
#include <memory>
#include <string>

#include "reference/pca.hpp"
#include "support/array.hpp"

namespace tests {

struct Free {
    void operator()(prinax_model* model) const { prinax_model_free(model); }
    void operator()(prinax_options* options) const { prinax_options_free(options); }
    void operator()(prinax_workspace* workspace) const { prinax_workspace_free(workspace); }
    void operator()(prinax_stream* stream) const { prinax_stream_free(stream); }
};
using Model = std::unique_ptr<prinax_model, Free>;
using Options = std::unique_ptr<prinax_options, Free>;
using Workspace = std::unique_ptr<prinax_workspace, Free>;
using Stream = std::unique_ptr<prinax_stream, Free>;
using Bytes = std::vector<std::uint8_t>;

// The direct routes, which a fit of any size can be told to start on.
inline constexpr std::array<prinax_route, 3> all_routes{PRINAX_ROUTE_COVARIANCE, PRINAX_ROUTE_GRAM,
                                                        PRINAX_ROUTE_SVD};

struct Settings {
    Size components = 0;
    double fraction = 0;
    bool center = true;
    std::vector<double> center_vector = {};
    bool scale = false;
    std::vector<double> scale_vector = {};
    double ddof = 1;
    bool whiten = false;
    int threads = 0;
    prinax_route route = PRINAX_ROUTE_AUTO;
    std::vector<const char*> names = {};
    std::vector<double> row_weights = {};
    std::vector<double> column_weights = {};
    prinax_missing missing = PRINAX_MISSING_ERROR;
    double fill_value = std::numeric_limits<double>::quiet_NaN();
    prinax_rule rule = 0;
    prinax_eigensolver eigensolver = PRINAX_EIGENSOLVER_AUTO;
};
std::ostream& operator<<(std::ostream& out, const Settings& settings);

// A view that can be passed straight to a call.
struct View : prinax_view {
    operator const prinax_view*() const { return this; }
};
View input(const Array& array);
View output(Array& array);

void require_ok(prinax_status status);

// Whether a call returned `expected`, with a sentence that holds all the phrases.
testing::AssertionResult refused(prinax_status status, prinax_status expected,
                                 std::initializer_list<std::string> phrases);
testing::AssertionResult bad_argument(prinax_status status,
                                      std::initializer_list<std::string> phrases);
testing::AssertionResult bad_data(prinax_status status, std::initializer_list<std::string> phrases);

Options make_options(const Settings& settings = {});
Workspace make_workspace();

prinax_status try_fit(const prinax_view* x, const Settings& settings = {},
                      const prinax_view* scores = nullptr);
Model fit(const prinax_view* x, const Settings& settings = {}, const prinax_view* scores = nullptr);
Model fit(const Matrix& x, const Settings& settings = {});

// The scores have the result type of x.
Array transform(const prinax_model* model, const Array& x, int threads = 0);

// Everything in a model, for comparing two bit for bit.
Bytes saved(const prinax_model* model);

Matrix axes_of(const prinax_model* model); // one to a column

// One of a model's arrays, as a row.
Matrix row_of(const double* values, Size count);

// Whether the shapes agree, and no element differs by more than `tolerance`.
testing::AssertionResult near(const Matrix& actual, const Matrix& expected, Real tolerance);

} // namespace tests
