// Prints the best time, in milliseconds, of the fit that time_fit.c describes.
#include <chrono>
#include <cstdio>
#include <prinax.hpp>
#include <random>

int main() try {
    constexpr prinax::Index rows = 100'000, columns = 100, repeats = 30;
    std::vector<double> data(rows * columns);
    std::minstd_rand generator;
    for (double& value : data) value = static_cast<double>(generator()) / std::minstd_rand::modulus;

    using Clock = std::chrono::steady_clock;
    auto best = Clock::duration::max();
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const auto start = Clock::now();
        prinax::fit({data, rows, columns});
        best = std::min(best, Clock::now() - start);
    }
    std::printf("%.3f\n", std::chrono::duration<double, std::milli>(best).count());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
