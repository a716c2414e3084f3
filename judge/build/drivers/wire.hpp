// What call.cpp needs of the standard library, compiled apart so that no header reaches a solution.
namespace judge_driver {

void open_case(const char* arguments_path, const char* result_path, unsigned long parameters);
void next_argument();
void begin_call();
void end_call();
void close_case();
[[noreturn]] void misfit(const char* wanted);

bool take_bool();
__int128 take_integer();
double take_real();
const char* take_text(unsigned long& size);
unsigned long take_length();

void give_raw(const char* json);
void give_integer(__int128 value);
void give_real(double value);
void give_text(const char* text, unsigned long size);

}  // namespace judge_driver
