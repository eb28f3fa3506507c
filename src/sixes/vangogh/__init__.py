"""The rules of Van Gogh (https://woodenpencilsketches.blogspot.com), a heading to a file."""
