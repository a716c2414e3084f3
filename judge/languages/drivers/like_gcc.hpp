// Lets Clang and its library, as on macOS, take a source as the sites' GCC does.
#if defined(__clang__) && !defined(JUDGE_LIKE_GCC)
#define JUDGE_LIKE_GCC
// An error can become a warning only by way of being ignored. cpp.py refuses it for a constant.
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic warning "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wregister"

#if __has_include(<__config>)
#define _LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR
#define _LIBCPP_ENABLE_CXX17_REMOVED_BINDERS
#define _LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
#define _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION
#define sync_with_stdio judge_sync_with_stdio  // see like_gcc.cpp
#include <numeric>  // has a __gcd of its own, for unsigned types only

namespace std {
template <class T> constexpr T judge_gcd(T a, T b) { return b == 0 ? a : judge_gcd<T>(b, a % b); }
template <class T> constexpr T __lg(T n) { return n > 1 ? 1 + __lg<T>(n / 2) : 0; }
}
#define __gcd judge_gcd
#endif
#endif
