// says: undeclared.cpp:3
int main() {
    return missing;
}
