#include "support/calls.hpp"

#include <fstream>
#include <set>

namespace tests {
namespace {

TEST(Calls, IncludeEveryFallibleFunctionInTheHeader) {
    const CallInputs inputs;
    const Calls calls(inputs, 1);
    std::set<std::string> made, declared;
    for (const Calls::Call& call : calls.all())
        made.insert(call.name.substr(0, call.name.find(' ')));

    const std::string start = "PRINAX_API prinax_status prinax_";
    std::ifstream header(PRINAX_HEADER);
    for (std::string line; std::getline(header, line);)
        if (line.starts_with(start))
            declared.insert(line.substr(start.size(), line.find('(') - start.size()));
    EXPECT_EQ(made, declared) << "tests/support/calls.cpp must make each call";
}

} // namespace
} // namespace tests
