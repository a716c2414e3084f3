// says: SIGSEGV
int main() {
    volatile int* volatile nowhere = nullptr;
    return *nowhere;
}
