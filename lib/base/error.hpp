// The exception that every layer throws, and that the C API turns into a status and a sentence.
#pragma once

#include <exception>
#include <locale>
#include <sstream>
#include <string>

#include "base/index.hpp"

namespace prinax {

// In the order of the C API's status codes.
enum class Fault {
    argument = 1,
    data,
    memory,
    solver,
    environment,
    io,
    format,
    internal,
    cancelled
};

// A row or column in a sentence, which C counts from 0 and Fortran from 1.
struct Position {
    Index from_zero;
};

// An error in plain arrays, which need no memory when there is none and can travel between ranks.
struct Report {
    Fault fault;
    char from_zero[1024];
    char from_one[1024];
};

// Of the exception being handled.
Report report_of_exception() noexcept;

class Error : public std::exception {
public:
    // The sentence is the parts, printed one after another.
    template <class... Parts>
    explicit Error(Fault fault, const Parts&... parts)
        : fault_(fault), sentences_{join(0, parts...), join(1, parts...)} {}

    explicit Error(const Report& report)
        : fault_(report.fault), sentences_{report.from_zero, report.from_one} {}

    Fault fault() const noexcept { return fault_; }
    const char* what() const noexcept override { return sentences_[0].c_str(); }
    const char* one_based() const noexcept { return sentences_[1].c_str(); }

private:
    template <class... Parts>
    static std::string join(Index base, const Parts&... parts) {
        std::ostringstream text;
        text.imbue(std::locale::classic());
        const auto print = [&]<class Part>(const Part& part) {
            if constexpr (std::is_same_v<Part, Position>)
                text << part.from_zero + base;
            else
                text << part;
        };
        (print(parts), ...);
        return text.str();
    }

    Fault fault_;
    std::string sentences_[2];
};

// Out of line and cold, so that a check costs its caller one branch.
template <class... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param): by value, string literals share one instance
[[noreturn, gnu::cold, gnu::noinline]] void fail(Fault fault, Parts... parts) {
    throw Error(fault, parts...);
}

} // namespace prinax
