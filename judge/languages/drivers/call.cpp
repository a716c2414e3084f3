// Calls a C++ solution with arguments typed by its own signature. The runner's calls.py describes the exchange.
#include "call.hpp"

#define main judge_leftover_main
#include "judge_source.cpp"
#undef main

#line 1 "the call of solution"
#define JUDGE_SIGNATURES solution
#undef int
#undef char

// A call by name, unlike one through a pointer, gets default arguments and chooses an overload.
struct judge_caller {
    template <class... judge_types>
    auto operator()(judge_types&&... judge_values) const
        -> decltype(solution(static_cast<judge_types&&>(judge_values)...)) {
        return solution(static_cast<judge_types&&>(judge_values)...);
    }
};

int main(int, char** judge_argv) {
    judge_driver::open_case(judge_argv[1], judge_argv[2]);
    judge_driver::drive<judge_caller>(JUDGE_SIGNATURES);
}
