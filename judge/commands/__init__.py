"""One file a command, each with a main(arguments) that returns the exit status."""
