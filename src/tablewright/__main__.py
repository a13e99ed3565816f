from tablewright.cli import main

main(prog_name="tablewright")
