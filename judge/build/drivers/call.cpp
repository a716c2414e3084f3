// Calls a C++ solution with arguments typed by its own signature. calls.py describes the exchange.
//
// The templates come before the solution, out of reach of its macros, and name no library type:
// a string is whatever has c_str, a vector whatever has emplace_back. The second parameter of take
// and give only ranks the overloads.
#include "wire.hpp"

namespace judge_driver {

template <class... Parameter> struct Signature {};
template <class T> struct Plain { using type = T; };
template <class T> struct Plain<T&> : Plain<T> {};
template <class T> struct Plain<T&&> : Plain<T> {};
template <class T> struct Plain<const T> : Plain<T> {};

template <class T> void take(T&, long) {
    static_assert(!sizeof(T), "solution may take numbers, bool, char, string and vectors of them");
}
inline void take(bool& value, int) { value = take_bool(); }
inline void take(char& value, int) {
    unsigned long size;
    value = *take_text(size);
    if (size != 1) misfit("a single char");
}
template <class T> auto take(T& number, int) -> decltype(static_cast<double>(number), void()) {
    if (T(0.5) != 0) return void(number = T(take_real()));
    __int128 exact = take_integer();
    number = T(exact);
    if (__int128(number) != exact) misfit(sizeof(T) == 4 ? "a 32-bit int" : "a smaller integer");
}
template <class T> auto take(T& text, int) -> decltype(text.c_str(), void()) {
    unsigned long size;
    const char* start = take_text(size);
    text.assign(start, size);
}
template <class T> auto take(T& list, int) -> decltype(list.emplace_back(), void()) {
    list.resize(take_length());
    for (auto&& slot : list) {
        typename T::value_type item{};
        take(item, 0);
        slot = static_cast<typename T::value_type&&>(item);
    }
}

template <class T> void give(const T&, long) {
    static_assert(!sizeof(T), "solution may return numbers, bool, char, string and vectors of them");
}
inline void give(bool value, int) { give_raw(value ? "true" : "false"); }
inline void give(char value, int) { give_text(&value, 1); }
template <class T> auto give(const T& number, int) -> decltype(static_cast<double>(number), void()) {
    T(0.5) != 0 ? give_real(number) : give_integer(number);
}
template <class T> auto give(const T& text, int) -> decltype(text.c_str(), void()) {
    give_text(text.c_str(), text.size());
}
template <class T> auto give(const T& list, int) -> decltype(T().emplace_back(), void()) {
    const char* separator = "";
    give_raw("[");
    for (const typename T::value_type& item : list) {
        give_raw(separator);
        give(item, 0);
        separator = ",";
    }
    give_raw("]");
}

template <class Function, class... Taken>
void call(Function function, Signature<>, Taken&&... taken) {
    begin_call();
    const auto& value = function(static_cast<Taken&&>(taken)...);
    end_call();
    give(value, 0);
    close_case();
}

template <class Function, class Next, class... Rest, class... Taken>
void call(Function function, Signature<Next, Rest...>, Taken&&... taken) {
    typename Plain<Next>::type value{};
    next_argument();
    take(value, 0);
    call(function, Signature<Rest...>{}, static_cast<Taken&&>(taken)..., static_cast<Next&&>(value));
}

template <class Result, class... Parameter>
void drive(Result (*function)(Parameter...), char** argv) {
    open_case(argv[1], argv[2], sizeof...(Parameter));
    call(function, Signature<Parameter...>{});
}

}  // namespace judge_driver

#define main judge_leftover_main
#include "judge_source.cpp"
#undef main
#undef int
#undef char

#line 1 "the call of solution"
int main(int, char** judge_argv) { judge_driver::drive(solution, judge_argv); }
