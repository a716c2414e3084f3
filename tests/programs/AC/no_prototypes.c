main() {
    printf("%d\n", three());
}

three() { return 3; }
