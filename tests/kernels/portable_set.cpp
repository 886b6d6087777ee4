// A kernel set with the lanes and tiles of AVX-512, the paired tile among them, in the compiler's
// generic vectors. Linked in place of the scalar set, it lets any CPU test those shapes.
#include "kernels/micro/table.hpp"
#include "simd/avx512_tiles.hpp"

namespace prinax {
namespace {

// The primitives of simd/scalar.hpp. They stay out of line, so that the tiles compile quickly.
template <class T>
struct Portable : simd::Avx512Tiles {
    using Element = T;
    using Vector [[gnu::vector_size(64)]] = T;
    static constexpr int lanes = 64 / sizeof(T);

    [[gnu::noinline]] static Vector splat(T x) { return x - Vector{}; }

    template <class From>
    [[gnu::noinline]] static Vector load(const From* p) {
        if constexpr (!std::is_same_v<From, T>) return load_first(p, lanes);
        Vector v;
        __builtin_memcpy(&v, p, sizeof v);
        return v;
    }

    template <class From>
    static Vector load_first(const From* p, int count) {
        Vector v{};
        for (int i = 0; i < count; ++i) v[i] = p[i];
        return v;
    }

    [[gnu::noinline]] static void store(T* p, const Vector& v) {
        __builtin_memcpy(p, &v, sizeof v);
    }

    [[gnu::noinline]] static void add_to(double* p, const Vector& v) {
        for (int i = 0; i < lanes; ++i) p[i] += v[i];
    }

    [[gnu::noinline]] static Vector fma(const Vector& a, const Vector& b, const Vector& c) {
        return a * b + c;
    }

    [[gnu::noinline]] static Vector sqrt(Vector v) {
        for (int i = 0; i < lanes; ++i) v[i] = __builtin_sqrt(v[i]);
        return v;
    }

    [[gnu::noinline]] static Vector max_abs(const Vector& peak, const Vector& v) {
        const Vector magnitude = v < 0 ? -v : v;
        return magnitude > peak ? magnitude : peak;
    }

    template <int Span>
    [[gnu::noinline]] static void exchange(Vector& a, Vector& b) {
        for (int i = 0; i < lanes; ++i)
            if (const T odd = a[i]; i & Span) {
                a[i] = b[i - Span];
                b[i - Span] = odd;
            }
    }
};

} // namespace

extern const KernelSet scalar_set = micro::kernel_set<Portable>("scalar");

} // namespace prinax
