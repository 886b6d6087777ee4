// How far the resident set rises, whoever allocates: prinax, LAPACK or OpenMP.
#pragma once

#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>

namespace bench {

class PeakMemory {
public:
    PeakMemory() {
        malloc_trim(0);
        if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush))
            throw std::runtime_error("cannot reset the peak resident set in /proc/self/clear_refs");
        start_ = status_bytes("VmRSS:");
    }

    // The greatest rise since construction.
    double bytes() const { return std::max(0.0, status_bytes("VmHWM:") - start_); }

private:
    static double status_bytes(const std::string& field) {
        std::ifstream status("/proc/self/status");
        double kibibytes = 0;
        for (std::string word; status >> word;)
            if (word == field && status >> kibibytes) return 1024 * kibibytes;
        throw std::runtime_error("/proc/self/status has no " + field);
    }

    double start_ = 0;
};

} // namespace bench
