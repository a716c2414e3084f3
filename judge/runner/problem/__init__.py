"""What there is to judge: solutions, their settings and their cases."""
