// Runs the tests, unless PRINAX_ISA names a kernel set that this CPU lacks.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "support/cpu.hpp"

int main(int argc, char** argv) {
    constexpr int skipped = 77;
    const char* const set = std::getenv("PRINAX_ISA");
    if (set && *set && !tests::cpu_runs(set)) {
        std::cout << "Skipped: this CPU does not run the kernel set " << set << ".\n";
        return skipped;
    }
    testing::InitGoogleTest(&argc, argv);
    const int status = RUN_ALL_TESTS();
    // A filter that has gone stale must not pass for a success.
    return testing::UnitTest::GetInstance()->test_to_run_count() > 0 ? status : EXIT_FAILURE;
}
