// Keeps the best repetition of each benchmark, and ends the run with ratios beside their targets.
#pragma once

#include <string>
#include <vector>

#include "cases.hpp"

namespace bench {

class Summary : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

    struct Result {
        std::string name;
        double seconds;
        Figures figures; // with the rival's best time
        std::string rival;
    };

private:
    std::vector<Result> results_;
};

} // namespace bench
