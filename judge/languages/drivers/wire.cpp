// Reads the words of words.py and writes JSON.
#include "call.hpp"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

namespace judge_driver {
namespace {

char *words, *at, *word;  // all of them, the next one, and the last one taken
const char* result_path;
FILE* result;
int argument;
char refusal[200];  // why the case does not fit a signature that has its number of parameters
double driver_s, since;

double cpu_seconds() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

char* next_word() {
    word = at;
    at = strchr(at, ' ') + 1;
    return word;
}

unsigned long take_count(char mark, const char* wanted) {
    if (*next_word() != mark) wrong_type(wanted);
    return strtoul(word + 1, nullptr, 10);
}

// Of a fixed width, so that close_case can write it again with the final figure.
void write_head(const char* tag) { fprintf(result, "%s %012.6f\n", tag, driver_s); }

void open_result(const char* tag) {
    if (result) fclose(result);
    result = fopen(result_path, "wb");
    write_head(tag);
}

}  // namespace

void open_case(const char* arguments_path, const char* path) {
    since = cpu_seconds();
    result_path = path;
    FILE* file = fopen(arguments_path, "rb");
    fseek(file, 0, SEEK_END);
    long size = ftell(file);
    rewind(file);
    words = static_cast<char*>(malloc(size + 1));
    words[fread(words, 1, size, file)] = '\0';
    fclose(file);
}

bool begin_arguments(unsigned long parameters) {
    at = words;
    argument = 0;
    return words && take_length() == parameters;
}

void next_argument() { ++argument; }

void begin_call() {
    free(words);
    words = nullptr;
    driver_s = cpu_seconds() - since;
}

void end_call() {
    since = cpu_seconds();
    open_result("returned");
}

void close_case() {
    rewind(result);
    driver_s += cpu_seconds() - since;
    write_head("returned");
    fclose(result);
}

void refuse_case(unsigned long parameters) {
    if (!*refusal && begin_arguments(parameters)) strcpy(refusal, "solution returns nothing");
    open_result(*refusal ? "wrong-type" : "wrong-count");
    if (*refusal) fputs(refusal, result);
    else fprintf(result, "solution takes %lu argument%s", parameters, parameters == 1 ? "" : "s");
    fclose(result);
}

void wrong_type(const char* wanted) {
    char text[41];
    snprintf(text, sizeof text, "%.*s", int(strcspn(word, " ")), word);
    const char* found = *word == '[' ? "a list" : *word == '"' ? "a string" : text;
    const char* form = "argument %d has %s where solution takes %s";
    snprintf(refusal, sizeof refusal, form, argument, found, wanted);
    throw WrongType();
}

void unknown_type() {
    strcpy(refusal, "solution may take and return numbers, bool, char, string and vectors of them");
    throw WrongType();
}

bool take_bool() {
    if (strncmp(next_word(), "true ", 5) && strncmp(word, "false ", 6)) wrong_type("a bool");
    return *word == 't';
}

__int128 take_integer() {
    const char* digits = next_word();
    if (*digits == '-') ++digits;
    __int128 value = 0;
    for (int count = 1; *digits != ' '; ++digits, ++count) {
        if (*digits < '0' || *digits > '9' || count > 30) wrong_type("an integer");
        value = 10 * value + (*digits - '0');
    }
    return *word == '-' ? -value : value;
}

double take_real() {
    char* end;
    double value = strtod(next_word(), &end);
    if (*end != ' ') wrong_type("a number");
    return value;
}

const char* take_text(unsigned long& size) {
    size = take_count('"', "a string");
    at += size + 1;
    return at - size - 1;
}

unsigned long take_length() { return take_count('[', "a vector"); }

void give_raw(const char* json) { fputs(json, result); }

void give_integer(__int128 value) {
    if (value < 0) fprintf(result, "%lld", static_cast<long long>(value));
    else fprintf(result, "%llu", static_cast<unsigned long long>(value));
}

// A float gets the fewest digits that identify it, as in Java: 10.55f is 10.55, not 10.5500002.
void give_real(double value, bool is_float) {
    if (value != value) return give_raw("NaN");
    if (value - value != 0) return give_raw(value < 0 ? "-Infinity" : "Infinity");
    char text[32];
    bool is_small = -1e7 < value && value < 1e7;  // larger floats are whole, and stay exact
    int digits = is_float && is_small ? 0 : 16;
    do snprintf(text, sizeof text, "%.*e", digits, value);
    while (digits++ < 16 && strtof(text, nullptr) != float(value));
    give_raw(text);
}

void give_text(const char* text, unsigned long size) {
    fputc('"', result);
    for (const char* end = text + size; text != end; ++text) {
        unsigned char byte = *text;
        if (byte < ' ' || byte == '"' || byte == '\\') fprintf(result, "\\u%04x", byte);
        else fputc(byte, result);
    }
    fputc('"', result);
}

}  // namespace judge_driver
