// A sum whose error does not grow with the number of terms (Kahan, 1965).
#pragma once

namespace prinax {

class CompensatedSum {
public:
    void add(double term) {
        const double carried = term + lost_, sum = sum_ + carried;
        lost_ = carried - (sum - sum_);
        sum_ = sum;
    }

    double value() const { return sum_ + lost_; }

private:
    double sum_ = 0;
    double lost_ = 0;
};

} // namespace prinax
