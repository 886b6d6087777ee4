// A host that uses OpenMP itself, fits on many threads, and forks.
#include <dlfcn.h>
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/calls.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr int team = 3;

// Unlike a death test, this forks the process as it is, with its threads running.
bool holds_in_a_child(const std::function<bool()>& check) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60); // turns a hang into a failure
        _exit(check() ? 0 : 1);
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

class Fork : public testing::Test {
protected:
    void SetUp() override { omp_set_num_threads(team); }
    void TearDown() override { omp_set_num_threads(threads_); }

private:
    const int threads_ = omp_get_max_threads();
};

// The order is one at which a threaded BLAS uses its threads.
TEST_F(Fork, TheChildAndItsChildCanFitAndTheParentStillGetsTheSameBits) {
    Random random(1);
    const Oracle oracle(with_spectrum_by_rotations(400, 300, geometric(300, 1e4), random),
                        Type::float64);
    const Array x(oracle.data());
    const auto fits = [&] {
        const std::array<Settings, 2> ways{
            Settings{}, {.route = PRINAX_ROUTE_SVD, .eigensolver = PRINAX_EIGENSOLVER_LAPACK}};
        return std::ranges::all_of(ways, [&](const Settings& settings) {
            return bool{oracle.accepts(fit(input(x), settings).get(), settings)};
        });
    };
    EXPECT_TRUE(fits());
    const Bytes before = saved(fit(input(x)).get());
    EXPECT_TRUE(holds_in_a_child([&] { return fits() && holds_in_a_child(fits); }));
    EXPECT_TRUE(saved(fit(input(x)).get()) == before);
}

TEST_F(Fork, TheChildCanMakeEveryCall) {
    const CallInputs inputs;
    const std::vector<Bytes> on_one_thread = Calls(inputs, 1).outcome();
    Calls(inputs, team).outcome();
    EXPECT_TRUE(holds_in_a_child([&] { return Calls(inputs, team).outcome() == on_one_thread; }));
}

int mark = 0;
#pragma omp threadprivate(mark)

TEST_F(Fork, TheParentKeepsItsThreadsAndTheirData) {
    const Array x(ordinary_data(3000, 40));
    std::array<pid_t, team> before{}, after{};
    std::array<int, team> marks{};
#pragma omp parallel num_threads(team)
    {
        mark = 10 + omp_get_thread_num();
        before[omp_get_thread_num()] = gettid();
    }
    fit(input(x));
    EXPECT_TRUE(holds_in_a_child([&] { return try_fit(input(x)) == PRINAX_OK; }));
#pragma omp parallel num_threads(team)
    {
        marks[omp_get_thread_num()] = mark;
        after[omp_get_thread_num()] = gettid();
    }
    EXPECT_EQ(marks, (std::array{10, 11, 12}));
    EXPECT_EQ(after, before);
}

// A trial that puts another runtime in libgomp's place says which.
TEST_F(Fork, RunsOnTheExpectedRuntime) {
    const char* const expected = std::getenv("PRINAX_EXPECTED_OPENMP");
    if (!expected) GTEST_SKIP() << "any will do";
    Dl_info library{};
    ASSERT_TRUE(dladdr(dlsym(RTLD_DEFAULT, "GOMP_parallel"), &library));
    EXPECT_STREQ(library.dli_fname, expected);
}

} // namespace
} // namespace tests
