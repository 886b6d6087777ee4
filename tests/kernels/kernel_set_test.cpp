#include "kernels/kernel_set.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "support/cpu.hpp"

namespace tests {
namespace {

TEST(KernelSets, AreThoseThatTheCpuRunsBestFirst) {
    std::vector<std::string> expected, found;
    for (const char* const name : {"avx512", "avx2", "neon", "scalar"})
        if (cpu_runs(name)) expected.emplace_back(name);
    for (const prinax::KernelSet& set : prinax::supported_kernel_sets())
        found.emplace_back(set.name);
    EXPECT_EQ(found, expected);
}

TEST(KernelSets, EveryOneWithVectorsHasIntegerKernelsNoWiderThanItself) {
    const auto sets = prinax::supported_kernel_sets();
    EXPECT_EQ(sets.back().integers, nullptr);
    if (prinax::supported_integer_sets().empty()) return;
    for (const prinax::KernelSet& set : sets.first(sets.size() - 1)) {
        ASSERT_NE(set.integers, nullptr) << set.name;
        EXPECT_LE(set.integers->bytes.kernels.lanes, set.float32.lanes) << set.name;
        EXPECT_GT(set.gram_rate(set.integers->bytes.kernels), 1) << set.name;
    }
}

TEST(KernelSets, TheOneInUseIsTheOneNamedOrElseTheBest) {
    const char* const named = std::getenv("PRINAX_ISA");
    EXPECT_STREQ(prinax::active_kernel_set().name,
                 named && *named ? named : prinax::supported_kernel_sets().front().name);
}

} // namespace
} // namespace tests
