// says: too much output
#include <stdio.h>

char block[1 << 20];

int main(void) {
    for (int i = 0; i < 200; i++) fwrite(block, 1, sizeof block, stdout);
}
