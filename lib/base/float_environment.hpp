// The host may trap on floating-point exceptions, flush denormals or round differently. We compute
// in IEEE's default mode on every thread, and give the host back its mode and its flags.
#pragma once

#include <cfenv>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace prinax {

class DefaultFloatEnvironment {
public:
    DefaultFloatEnvironment() noexcept {
#ifdef __x86_64__
        // Saving the whole x87 state takes longer than a tiny fit, so the usual host is spared it.
        status_ = _mm_getcsr();
        usual_host_ = (status_ & ~unsigned{_MM_EXCEPT_MASK}) == _MM_MASK_MASK && x87_flags() == 0 &&
                      x87_mode() == default_x87_mode;
        if (usual_host_) return;
#endif
        std::fegetenv(&host_);
        std::fesetenv(FE_DFL_ENV);
    }

    ~DefaultFloatEnvironment() {
#ifdef __x86_64__
        if (usual_host_) {
            if (x87_flags() != 0) __asm__ volatile("fnclex");
            if (x87_mode() != default_x87_mode)
                __asm__ volatile("fldcw %0" : : "m"(default_x87_mode));
            if (_mm_getcsr() != status_) _mm_setcsr(status_);
            return;
        }
#endif
        std::fesetenv(&host_);
    }

    DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
    DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

private:
#ifdef __x86_64__
    static unsigned x87_flags() {
        unsigned short word = 0;
        __asm__ volatile("fnstsw %0" : "=a"(word));
        return word & unsigned{_MM_EXCEPT_MASK};
    }

    static unsigned short x87_mode() {
        unsigned short word = 0;
        __asm__ volatile("fnstcw %0" : "=m"(word));
        return word;
    }

    static constexpr unsigned short default_x87_mode = 0x037F;
    unsigned status_;
    bool usual_host_;
#endif
    std::fenv_t host_{};
};

// Runs `work`, and tells whether any of its results on this thread underflowed.
template <class Work>
bool underflows(Work&& work) {
    if (std::fetestexcept(FE_UNDERFLOW)) std::feclearexcept(FE_UNDERFLOW);
    work();
    return std::fetestexcept(FE_UNDERFLOW) != 0;
}

} // namespace prinax
