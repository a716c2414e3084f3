// The templates of call.cpp. They come before the solution, out of reach of its macros, and name no
// library type: a string is whatever has c_str, a vector whatever has emplace_back. A last
// parameter of int or long only ranks the overloads.
#ifndef JUDGE_CALL_HPP
#define JUDGE_CALL_HPP

namespace judge_driver {

// These are in wire.cpp, which is compiled apart so that no header reaches a solution.
struct WrongType {};
void open_case(const char* arguments_path, const char* result_path);
bool begin_arguments(unsigned long parameters);
void next_argument();
void begin_call();
void end_call();
void close_case();
void refuse_case(unsigned long parameters);
[[noreturn]] void wrong_type(const char* wanted);
[[noreturn]] void unknown_type();

bool take_bool();
__int128 take_integer();
double take_real();
const char* take_text(unsigned long& size);
unsigned long take_length();

void give_raw(const char* json);
void give_integer(__int128 value);
void give_real(double value, bool is_float);
void give_text(const char* text, unsigned long size);

template <class... Parameter> struct Types {};
template <class T> struct Plain { using type = T; };
template <class T> struct Plain<T&> : Plain<T> {};
template <class T> struct Plain<T&&> : Plain<T> {};
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> T&& some();

template <class T> void take(T&, long) { unknown_type(); }
inline void take(bool& value, int) { value = take_bool(); }
inline void take(char& value, int) {
    unsigned long size;
    value = *take_text(size);
    if (size != 1) wrong_type("a single char");
}
template <class T> auto take(T& number, int) -> decltype(static_cast<double>(number), void()) {
    if (T(0.5) != T(0)) return void(number = T(take_real()));
    __int128 exact = take_integer();
    number = T(exact);
    if (__int128(number) != exact) wrong_type(sizeof(T) == 4 ? "a 32-bit int" : "a smaller integer");
}
template <class T> auto take(T& text, int) -> decltype(text.c_str(), void()) {
    unsigned long size;
    const char* start = take_text(size);
    text.assign(start, size);
}
template <class T>
auto take(T& list, int) -> decltype(list.emplace_back(), typename T::value_type(), void()) {
    list.resize(take_length());
    for (auto&& slot : list) {
        typename T::value_type item{};
        take(item, 0);
        slot = static_cast<typename T::value_type&&>(item);
    }
}

template <class T> void give(const T&, long) { unknown_type(); }
inline void give(bool value, int) { give_raw(value ? "true" : "false"); }
inline void give(char value, int) { give_text(&value, 1); }
template <class T> auto give(const T& number, int) -> decltype(static_cast<double>(number), void()) {
    if (T(0.5) == T(0)) return give_integer(__int128(number));
    give_real(double(number), sizeof(T) == sizeof(float));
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

// Takes one argument after another, and then makes the call.
template <class Caller, class... Taken> void call(Types<>, int, Taken&&... taken) {
    begin_call();
    const auto& value = Caller()(static_cast<Taken&&>(taken)...);
    end_call();
    give(value, 0);
    close_case();
}
template <class Caller, class Next, class... Rest, class... Taken>
void call(Types<Next, Rest...>, long, Taken&&...) { unknown_type(); }
template <class Caller, class Next, class... Rest, class... Taken,
          class = decltype(typename Plain<Next>::type())>
void call(Types<Next, Rest...>, int, Taken&&... taken) {
    typename Plain<Next>::type value{};
    next_argument();
    take(value, 0);
    call<Caller>(Types<Rest...>{}, 0, static_cast<Taken&&>(taken)..., static_cast<Next&&>(value));
}

// Whether solution returns a value for these parameters, and the case's arguments fit them.
template <class Caller, class... Given> bool called(Types<Given...>, long) { return false; }
template <class Caller, class... Given>
auto called(Types<Given...> given, int) -> decltype(sizeof(Caller()(some<Given>()...)), true) {
    if (!begin_arguments(sizeof...(Given))) return false;
    try {
        call<Caller>(given, 0);
    } catch (WrongType&) {
        return false;
    }
    return true;
}

// The later parameters may have default values, so each shorter list is tried too.
template <class Caller, class... Given> bool called_with_first(Types<Given...> given, Types<>) {
    return called<Caller>(given, 0);
}
template <class Caller, class... Given, class Next, class... Rest>
bool called_with_first(Types<Given...> given, Types<Next, Rest...>) {
    return called_with_first<Caller>(Types<Given..., Next>{}, Types<Rest...>{}) ||
           called<Caller>(given, 0);
}

template <class Caller, class Result, class... Parameter>
void drive(Result (*)(Parameter...)) {
    if (!called_with_first<Caller>(Types<>{}, Types<Parameter...>{})) refuse_case(sizeof...(Parameter));
}
template <class Caller, class Result, class... Parameter, class Next, class... Overload>
void drive(Result (*)(Parameter...), Next next, Overload... others) {
    if (!called_with_first<Caller>(Types<>{}, Types<Parameter...>{})) drive<Caller>(next, others...);
}

}  // namespace judge_driver
#endif
