"""This package turns the files that a student hands in into something that can be run.

`copying` makes a private copy, in which `archives` unpacks the student's archives. `entry` finds
the file where the program starts, `compiling` compiles it by its row in `languages`, and `building`
puts these steps together. Both `audit PATH` and `mark` go this way, so a student sees what the
teacher will see.
"""
