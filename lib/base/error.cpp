#include "base/error.hpp"

#include <cstdio>
#include <new>

namespace prinax {
namespace {

Report report(Fault fault, const char* from_zero, const char* from_one = nullptr) {
    Report result{fault, {}, {}};
    std::snprintf(result.from_zero, sizeof result.from_zero, "%s", from_zero);
    std::snprintf(result.from_one, sizeof result.from_one, "%s", from_one ? from_one : from_zero);
    return result;
}

} // namespace

Report report_of_exception() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return report(error.fault(), error.what(), error.one_based());
    } catch (const std::bad_alloc&) {
        return report(Fault::memory, "out of memory");
    } catch (const std::exception& error) {
        return report(Fault::internal, error.what());
    } catch (...) {
        return report(Fault::internal, "an unknown exception");
    }
}

} // namespace prinax
