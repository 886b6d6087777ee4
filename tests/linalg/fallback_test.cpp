#include <omp.h>

#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "faults.hpp"
#include "linalg/drivers.hpp"
#include "support/calls.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

using enum Failure;

constexpr Size order = 24, few = 3, most = 20;

// The second-difference matrix, whose eigenvalues are 2 + 2 cos(j pi / (order + 1)).
Matrix second_differences() {
    return tabulate(order, order,
                    [](Size i, Size j) { return i == j ? 2 : (std::abs(i - j) == 1 ? -1 : 0); });
}

Matrix leading_eigenvalues(Size count) {
    const Real step = std::acos(Real{-1}) / (order + 1);
    return tabulate(1, count, [&](Size, Size j) { return 2 + 2 * std::cos(Real(j + 1) * step); });
}

// With NaN below the diagonal, which is not to be read.
prinax::Matrix upper_triangle() {
    const Matrix full = second_differences();
    prinax::Matrix a(order, order, NAN);
    for (Size j = 0; j < order; ++j)
        for (Size i = 0; i <= j; ++i) a(i, j) = static_cast<double>(full(i, j));
    return a;
}

void expect_pairs(Size count, const Failures& failures, const Routines& routines) {
    inject(failures);
    const auto [values, vectors] = prinax::lapack_eigenpairs(upper_triangle(), count, 1);
    EXPECT_EQ(routines_called(), routines);
    const Matrix exact = leading_eigenvalues(count);
    const Matrix v = tabulate(order, vectors.columns(), vectors);
    ASSERT_TRUE(near(row_of(values.data(), values.size()), exact, 1e-13));
    ASSERT_TRUE(near(inner_products(v, v), reference::identity(count), 1e-12));
    EXPECT_TRUE(near(second_differences() * v,
                     tabulate(order, count, [&](Size i, Size j) { return v(i, j) * exact(0, j); }),
                     1e-13));
}

prinax::Fault fault_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const prinax::Error& error) {
        return error.fault();
    }
    throw std::logic_error("the call succeeded");
}

TEST(EigenDrivers, AreDsyevrThenDsyevdThenDsyev) {
    for (const Size count : {few, most}) {
        expect_pairs(count, {}, {"dsyevr"});
        for (const Failure failure : {positive_info, too_few_pairs, repeated_vector, nan_vector}) {
            expect_pairs(count, {{"dsyevr", failure}}, {"dsyevr", "dsyevd"});
            expect_pairs(count, {{"dsyevr", failure}, {"dsyevd", positive_info}},
                         {"dsyevr", "dsyevd", "dsyev"});
        }
    }
}

TEST(EigenDrivers, FallBackOnDsyevForValuesAlone) {
    for (const Failure failure : {positive_info, too_few_pairs}) {
        inject({{"dsyevr", failure}});
        const prinax::Buffer<double> values = prinax::lapack_eigenvalues(upper_triangle(), 1);
        EXPECT_EQ(routines_called(), (Routines{"dsyevr", "dsyev"}));
        EXPECT_TRUE(near(row_of(values.data(), values.size()), leading_eigenvalues(order), 1e-13));
    }
}

TEST(EigenDrivers, ReportWhenAllFail) {
    inject({{"dsyevr", too_few_pairs}, {"dsyevd", positive_info}, {"dsyev", positive_info}});
    EXPECT_EQ(fault_of([] { prinax::lapack_eigenpairs(upper_triangle(), few, 1); }),
              prinax::Fault::solver);
    EXPECT_EQ(fault_of([] { prinax::lapack_eigenvalues(upper_triangle(), 1); }),
              prinax::Fault::solver);
}

TEST(EigenDrivers, NeverShowLapackNaNOrInf) {
    inject({});
    for (const double bad : {NAN, INFINITY}) {
        prinax::Matrix a = upper_triangle();
        a(2, 20) = bad;
        for (const Size count : {few, most})
            EXPECT_EQ(fault_of([&] { prinax::lapack_eigenpairs(a, count, 1); }),
                      prinax::Fault::data);
    }
    EXPECT_EQ(routines_called(), Routines{});
}

bool was_called(const char* routine) { return std::ranges::count(routines_called(), routine) > 0; }

// Tall and wide data that need every axis refined, and data that need only the last 24.
std::vector<Matrix> data_that_need_the_svd() {
    Random random(1);
    Vector step = geometric(30, 10);
    step.resize(54, 1e-8);
    return {with_spectrum(80, 24, geometric(24, 1e12), random),
            with_spectrum(25, 80, geometric(24, 1e12), random), with_spectrum(90, 54, step, random),
            with_spectrum(80, 24, geometric(24, 1e3), random)};
}

constexpr prinax_eigensolver lapack = PRINAX_EIGENSOLVER_LAPACK;

TEST(LapackOption, MeetsTheContractWhetherOrNotDgesddFails) {
    for (const Matrix& x : data_that_need_the_svd())
        for (const bool failing : {false, true}) {
            inject(failing ? Failures{{"dgesdd", positive_info}} : Failures{});
            EXPECT_TRUE(Oracle(x, Type::float64).accepts_fit(Layout::c, {.eigensolver = lapack}));
            EXPECT_TRUE(was_called("dsyevr") && was_called("dgesdd"));
        }
}

// tests/CMakeLists.txt repeats this under the OpenMP settings that leave a region short of threads.
TEST(LapackOption, KeepsToTheThreadLimitAndLeavesTheHostsSettings) {
    Random random(1);
    const Matrix x = with_spectrum_by_rotations(1000, 300, geometric(300, 1e3), random);
    const auto settings = [] { return std::array{omp_get_max_threads(), omp_get_dynamic()}; };
    const auto before = settings();
    for (const prinax_eigensolver solver : {prinax_eigensolver{PRINAX_EIGENSOLVER_AUTO}, lapack})
        for (const int threads : {0, 1, 2}) {
            inject({});
            const Model model = fit(x, {.ddof = 0, .threads = threads, .eigensolver = solver});
            EXPECT_NEAR(prinax_model_variances(model.get())[299], 1e-6, 1e-15);
            EXPECT_LE(most_threads_offered(), threads > 0 ? threads : before[0]);
            EXPECT_EQ(settings(), before);
        }
}

TEST(OurSolvers, CallNoLapackRoutine) {
    inject({});
    const CallInputs inputs;
    Calls calls(inputs, 2);
    for (const Calls::Call& call : calls.all()) {
        calls.prepare(call);
        require_ok(call.run());
    }
    for (const Matrix& x : data_that_need_the_svd()) fit(x);
    EXPECT_EQ(routines_called(), Routines{});
}

TEST(OurSolvers, FallBackOnLapackAndStillMeetTheContract) {
    for (const Matrix& x : data_that_need_the_svd())
        for (const double fraction : {0.0, 0.9}) {
            inject({{"diagonalise", positive_info}});
            EXPECT_TRUE(Oracle(x, Type::float64).accepts_fit(Layout::c, {.fraction = fraction}));
            EXPECT_TRUE(was_called("dsyevr"));
        }
    inject({});
}

TEST(EverySolverFailing, InAnyCallGivesAStatusAndNoChangedHandle) {
    inject({});
    const CallInputs inputs;
    Calls calls(inputs, 1);
    Failures all;
    for (const char* const routine : {"diagonalise", "dsyevr", "dsyevd", "dsyev"})
        all[routine] = positive_info;
    Size refusals = 0;
    for (const Calls::Call& call : calls.all()) {
        SCOPED_TRACE(call.name);
        calls.prepare(call);
        const Bytes unchanged = calls.handles();
        inject(all);
        const prinax_status status = call.run();
        const bool needed_one = !routines_called().empty();
        inject({});
        if (!needed_one) continue;
        ++refusals;
        // A batch has one status for whatever befell its problems.
        const bool batch = std::string_view(call.name).starts_with("fit_batch");
        EXPECT_TRUE(refused(status, batch ? PRINAX_ERROR_DATA : PRINAX_ERROR_SOLVER,
                            {"eigensolver failed"}));
        EXPECT_TRUE(calls.handles() == unchanged);
    }
    EXPECT_GT(refusals, 0);
}

} // namespace
} // namespace tests
