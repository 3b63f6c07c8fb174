from baskin77.cli import main

main(prog_name="baskin77")
