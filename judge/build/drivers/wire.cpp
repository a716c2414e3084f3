// Reads the words of calls.py and writes JSON.
#include "wire.hpp"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

namespace judge_driver {
namespace {

char *words, *at, *word;
const char* result_path;
FILE* result;
int argument;
double driver_s, since;

double cpu_seconds() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

char* next_word() {
    word = at;
    at = strchr(at, ' ');
    *at++ = '\0';
    return word;
}

unsigned long take_count(char mark, const char* wanted) {
    if (*next_word() != mark) misfit(wanted);
    return strtoul(word + 1, nullptr, 10);
}

// Of a fixed width, so that close_case can write it again with the final figure.
void write_head(const char* tag) { fprintf(result, "%s %012.6f\n", tag, driver_s); }

void open_result(const char* tag) {
    result = fopen(result_path, "wb");
    write_head(tag);
}

[[noreturn]] void give_up() {
    fclose(result);
    _Exit(0);
}

}  // namespace

void open_case(const char* arguments_path, const char* path, unsigned long parameters) {
    since = cpu_seconds();
    result_path = path;
    FILE* file = fopen(arguments_path, "rb");
    fseek(file, 0, SEEK_END);
    long size = ftell(file);
    rewind(file);
    at = words = static_cast<char*>(malloc(size + 1));
    words[fread(words, 1, size, file)] = '\0';
    fclose(file);
    if (take_length() != parameters) {
        open_result("misfit");
        fprintf(result, "solution takes %lu argument%s", parameters, parameters == 1 ? "" : "s");
        give_up();
    }
}

void next_argument() { ++argument; }

void begin_call() {
    free(words);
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

void misfit(const char* wanted) {
    const char* found = *word == '[' ? "a list" : *word == '"' ? "a string" : word;
    open_result("misfit");
    fprintf(result, "argument %d has %.40s where solution takes %s", argument, found, wanted);
    give_up();
}

bool take_bool() {
    if (strcmp(next_word(), "true") && strcmp(word, "false")) misfit("a bool");
    return *word == 't';
}

__int128 take_integer() {
    const char* digits = next_word();
    if (*digits == '-') ++digits;
    __int128 value = 0;
    for (int count = 1; *digits; ++digits, ++count) {
        if (*digits < '0' || *digits > '9' || count > 30) misfit("an integer");
        value = 10 * value + (*digits - '0');
    }
    return *word == '-' ? -value : value;
}

double take_real() {
    char* end;
    double value = strtod(next_word(), &end);
    if (*end) misfit("a number");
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

void give_real(double value) {
    if (value != value) return give_raw("NaN");
    if (value - value != 0) return give_raw(value < 0 ? "-Infinity" : "Infinity");
    fprintf(result, "%.16e", value);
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
